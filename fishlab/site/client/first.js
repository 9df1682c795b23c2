// Runs inline, before anything has been downloaded. It is written for browsers too old for the rest.

(function () {
  var html = document.documentElement;
  var given = JSON.parse(html.getAttribute("data-site") || "");
  var isNewEnough =
    typeof WebAssembly === "object" &&
    typeof Worker === "function" &&
    typeof DecompressionStream === "function" &&
    CSS.supports("selector(:has(a))");
  if (!isNewEnough) html.setAttribute("data-problem", "old");

  var asked = /[?&]page=([^&]*)/.exec(location.search);
  var screens = /** @type {NodeListOf<HTMLTemplateElement>} */ (document.querySelectorAll("template:not(#fl-sent-cover)"));
  var screen = screens[0];
  for (var i = 0; i < screens.length; i++) {
    if (asked && encodeURIComponent(screens[i].id) === asked[1].replace("/", "%2F")) screen = screens[i];
  }
  html.setAttribute("data-route", screen.id);
  // Only Python can read what such a link holds, so our own first screen would be the wrong one.
  if (screen.id in given.studentsPages && /[#&](edit|file|feedback)=[^&]/.test(location.hash)) {
    screen = /** @type {HTMLTemplateElement} */ (document.getElementById("fl-sent-cover"));
  }
  document.title = screen.title;
  /** @type {Element} */ (document.getElementById("fl-first-screen")).innerHTML = screen.innerHTML;

  // From a disk, a browser lets no page read the files beside it.
  if (location.protocol === "file:" && !given.isOneFile) {
    var settings = location.search.replace("?", "&") + location.hash;
    location.replace(given.root + "fishlab.html?page=" + html.getAttribute("data-route") + settings);
  }
})();
