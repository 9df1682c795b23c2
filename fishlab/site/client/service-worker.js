// Keeps one whole release for when there is no network. The builder writes `release` above this.
// A page comes from the network if it can, and names its files by their content.

/** By place. @typedef {Record<string, string>} Hashes */

const worker = /** @type {any} */ (self);
/** @type {{version: string, pages: string[], files: Hashes, teachersFile: string, teachersPages: Hashes}} */
const { version, pages, files, teachersFile, teachersPages } = worker.release;
const ROOT = /** @type {string} */ (worker.registration.scope);
const [FILES, PAGES] = [`fishlab ${ROOT} files`, `fishlab ${ROOT} pages ${version}`];
const PATIENCE_MS = 3000;

/** Fails unless every part is of this release, as when the host is half-way through a change. */
async function fill() {
  const isForTeacher = await hasHadTeacher();
  const isWanted = (/** @type {string} */ place) => isForTeacher || !(place === teachersFile || place in teachersPages);
  await fillCache(FILES, Object.keys(files).filter(isWanted), (place) => fetch(ROOT + place, { integrity: files[place] }));
  await fillCache(PAGES, pages.filter(isWanted), async (place) => {
    const html = await (await fetch(ROOT + place, { cache: "no-cache" })).text();
    // Not by its hash, because some hosts add to each page.
    if (!Object.keys(files).every((file) => html.includes(file))) throw new Error(`${place} is of another release`);
    return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  });
}

/** A teacher's page leaves its payload here. That of an earlier release counts too. */
async function hasHadTeacher() {
  const kept = await (await caches.open(FILES)).keys();
  return kept.some(({ url }) => url.startsWith(ROOT + teachersFile.replace(/\w+\.data$/, "")));
}

/** @param {string} name @param {string[]} places @param {(place: string) => Promise<Response>} fetchOne */
async function fillCache(name, places, fetchOne) {
  const cache = await caches.open(name);
  const keep = async (/** @type {string} */ place) =>
    (await cache.match(ROOT + place)) ?? cache.put(ROOT + place, await fetchOne(place));
  await Promise.all(places.map(keep));
}

async function dropEarlierReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`fishlab ${ROOT} pages`) && name !== PAGES) await caches.delete(name);
  }
  const cache = await caches.open(FILES);
  for (const { url } of await cache.keys()) {
    if (!(url.slice(ROOT.length) in files)) await cache.delete(url);
  }
}

/**
 * Any site at this host name can write to the caches, and its script would see the teacher's passphrase.
 * @param {string} cacheName @param {string} place @param {string} [hash] @returns {Promise<Response | undefined>}
 */
async function keptWithHash(cacheName, place, hash) {
  const kept = await caches.match(ROOT + place, { cacheName });
  if (!kept) return;
  const content = await kept.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (hash !== `sha256-${btoa(String.fromCharCode(...digest))}`) return;
  return new Response(content, { headers: { "Content-Type": kept.headers.get("Content-Type") ?? "" } });
}

/** @param {Request} request @param {string} place */
async function page(request, place) {
  const hash = teachersPages[place];
  const kept = await (hash ? keptWithHash(PAGES, place, hash) : caches.match(ROOT + place, { cacheName: PAGES }));
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const usable = fresh.then((one) => (one.ok || one.type === "opaqueredirect" ? one : kept), () => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** @param {Request} request @param {string} place */
async function file(request, place) {
  return (await keptWithHash(FILES, place, files[place])) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fill().then(() => worker.skipWaiting()));
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropEarlierReleases().then(() => worker.clients.claim()));
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(fill());
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!(origin + pathname).startsWith(ROOT) || event.request.method !== "GET") return;
  const place = decodeURI((origin + pathname).replace(/\/$/, "/index.html").slice(ROOT.length));
  if (pages.includes(place)) event.respondWith(page(event.request, place));
  else if (place.startsWith("files/")) event.respondWith(file(event.request, place));
};
