// What the document says of itself, and how it tells a visitor that it cannot start.

const html = document.documentElement;
const written = JSON.parse(html.dataset.site ?? "");
const problems = /** @type {Element} */ (document.querySelector(".fl-problems"));

export const firstRoute = html.dataset.route ?? "";

/**
 * @type {{root: string, index: string, isOneFile: boolean, sizes: Record<string, number>,
 *   files: Record<string, string>, studentsPages: Record<string, string>}} The last has titles, by route.
 *   `sizes` has only the payloads that this document needs.
 */
export const given = {
  ...written,
  root: written.isOneFile ? "" : whole(written.root),
  files: Object.fromEntries(Object.entries(written.files).map(([name, address]) => [name, whole(address)])),
  index: location.pathname.endsWith("/index.html") ? "index.html" : "",
};

export const TEACHERS_PAYLOAD = "teachers.zip";
if (firstRoute in given.studentsPages || firstRoute === "check") delete given.sizes[TEACHERS_PAYLOAD];

/** The document's address changes with the page on show. @param {string} relative */
function whole(relative) {
  return new URL(relative, location.href).href;
}

export class DownloadError extends Error {}

/** The words are in the document, so that they show even if no script arrives. @param {unknown} error */
export function showProblem(error) {
  if (!(error instanceof DownloadError)) reportError(error);
  const isOld = error instanceof Error && ["CompileError", "SyntaxError"].includes(error.name);
  html.dataset.problem = error instanceof DownloadError ? "download" : isOld ? "old" : "start";
  document.querySelector("main")?.prepend(problems);
  /** @type {Element} */ (document.getElementById("fl-detail")).textContent = String(error).slice(0, 300);
}
