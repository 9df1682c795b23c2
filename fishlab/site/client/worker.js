// Runs Python. All that it needs is handed to it by `python.js`, so it fetches nothing.

const ZIP_ENTRY = 0x04034b50;
/** @type {Record<string, {arrived: Promise<ArrayBuffer>, resolve: (bytes: ArrayBuffer) => void}>} */
const payloads = {};
/** @type {any} */
let pyodide, /** @type {any} */ tab, /** @type {any} */ bridge;

/** @param {string} name */
function payload(name) {
  /** @type {(bytes: ArrayBuffer) => void} */
  let resolve = () => {};
  return (payloads[name] ??= { arrived: new Promise((given) => (resolve = given)), resolve });
}

/** Each is used once, and then its memory is let go. @param {string} name */
async function take(name) {
  const bytes = await payload(name).arrived;
  delete payloads[name];
  return bytes;
}

/** @param {string} name */
async function textOf(name) {
  return new TextDecoder().decode(await take(name));
}

/** @param {string} name */
async function imported(name) {
  const source = `${await textOf(name)}\n//# sourceURL=${name}`;
  // `encodeURIComponent` would make it half as long again, and slow to read.
  return import(`data:text/javascript;charset=utf-8,${source.replace(/[%#?\n\r\t]/g, encodeURIComponent)}`);
}

/** Pyodide would fetch its parts, so each way that it asks for one is answered here. */
async function loadRuntime() {
  const [{ loadPyodide }, emscripten, module, lock] = await Promise.all([
    imported("pyodide.mjs"),
    imported("pyodide.asm.mjs"),
    take("pyodide.asm.wasm").then(WebAssembly.compile),
    textOf("pyodide-lock.json"),
  ]);
  self.fetch = async () => /** @type {Response} */ ({ ok: true, arrayBuffer: () => take("library.zip") });
  return new Promise((resolve, reject) => {
    // Pyodide only logs a failure here, and then waits for ever.
    WebAssembly.instantiateStreaming = (_, imports) => {
      const made = WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }));
      made.catch(reject);
      return made;
    };
    const places = { indexURL: "memory:/", packageBaseUrl: "memory:/", lockFileContents: lock };
    loadPyodide({ ...places, createPyodideModule: emscripten.default }).then(resolve, reject);
  });
}

/** @param {string} site @param {string[]} app The payloads that hold its Python. */
async function start(site, app) {
  pyodide = await loadRuntime();
  for (const name of app) unpack(await take(name), "/app");
  // Nearly all that is imported lasts as long as the tab, so looking for garbage in it is wasted.
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.append('/app')");
  tab = pyodide.pyimport("fishlab.site.browser.start").Tab(site);
}

/** @param {string} route @returns {string} The page's settings. */
function open(route) {
  const last = bridge;
  bridge = tab.open(route);
  if (last) last.destroy();
  else pyodide.runPython("gc.freeze(); gc.enable()");
  return bridge.settings();
}

/**
 * A zip without compression. Pyodide's own `unpackArchive` would add a tenth to the whole start.
 * @param {ArrayBuffer} zip @param {string} folder
 */
function unpack(zip, folder) {
  const [view, decoder] = [new DataView(zip), new TextDecoder()];
  for (let at = 0; view.getUint32(at, true) === ZIP_ENTRY; ) {
    const [size, nameSize] = [view.getUint32(at + 18, true), view.getUint16(at + 26, true)];
    const path = `${folder}/${decoder.decode(new Uint8Array(zip, at + 30, nameSize))}`;
    at += 30 + nameSize;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, new Uint8Array(zip, at, size), { canOwn: true });
    at += size;
  }
}

/** @param {string} method @param {unknown[]} given */
function call(method, given) {
  const inPython = given.map((value) => pyodide.toPy(value));
  const result = bridge[method](...inPython);
  const inJavaScript = result?.toJs ? result.toJs({ dict_converter: Object.fromEntries }) : result;
  for (const proxy of [...inPython, result]) proxy?.destroy?.();
  return inJavaScript;
}

/** @type {Record<string, (...given: any[]) => unknown>} */
const OF_THE_TAB = { start, open, warm_up: () => tab.warm_up() };

self.onmessage = async ({ data }) => {
  if (data.bytes) return payload(data.name).resolve(data.bytes);
  try {
    const { method, given } = data;
    postMessage({ result: await (method in OF_THE_TAB ? OF_THE_TAB[method](...given) : call(method, given)) });
  } catch (error) {
    const { name = "Error", message = String(error) } = /** @type {Error} */ (error);
    postMessage({ error: { name, message: message.slice(-300) } });
  }
};

export {};
