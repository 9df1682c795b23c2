"""From a slider's move to its painted charts: the reef model, beside the Degree Heating Weeks tool.

Run with `make benchmark`. The method and current figures are in docs/developers/performance.md.
"""

import json
from collections.abc import Iterable
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from harness.browser import QUIET, click, find_chromium
from harness.lab_notebooks import full_notebook
from harness.servers import fishlab_server

VISITS = 2
# Gives the time to the paint after the last of the page's charts has been drawn again.
TIMED_MOVE = """async ([action, value]) => {
  const slider = document.querySelector(`[data-action=${action}]`);
  const drawn = [...document.querySelectorAll(".fl-chart > :last-child")].map((chart) =>
    new Promise((done) => {
      if (chart.dataset.chart) return chart.once("plotly_afterplot", done);
      const changes = new MutationObserver(() => done(changes.disconnect()));
      changes.observe(chart, { subtree: true, attributes: true, childList: true });
    }));
  const start = performance.now();
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  await Promise.all(drawn);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const taken = performance.now() - start;
  await new Promise((done) => setTimeout(done, 60));
  return taken;
}"""
NOTCHES = [notch / 100 for notch in (*range(1, 61), *range(59, 24, -1))]
JUMPS = [0.8, 0, 0.6, 0.4, 0.1, 0.7]
WEEKS = [*range(5, 15), *range(13, 0, -1)]


def timed(page: Page, action: str, values: Iterable[float]) -> list[float]:
    page.wait_for_selector(".fl-chart svg")
    page.wait_for_timeout(1000)
    return [page.evaluate(TIMED_MOVE, [action, value]) for value in values]


def visit(browser: Browser, url: str, notebook: str) -> dict[str, list[float]]:
    """Each has a new kernel, so the model has worked nothing out beforehand."""
    page = browser.new_page(viewport={"width": 1366, "height": 657})
    if notebook:
        stored = json.dumps(json.dumps({"text": notebook}))
        page.add_init_script(f"localStorage.setItem('fishlab:explore#', {stored})")
    page.goto(f"{url}/explore")
    click(page, ".fl-tabs [data-value=real]")
    click(page, "[data-value=dhw]")
    times = {"Degree Heating Weeks (baseline)": timed(page, "weeks", WEEKS)}
    click(page, ".fl-tabs [data-value=model]")
    times["Model, one notch"] = timed(page, "fishing", NOTCHES)
    click(page, "[data-action=feedback][data-value=hindrance]")
    times["Model, a jump"] = timed(page, "fishing", JUMPS)
    page.goto("about:blank")
    page.close()
    return times


def main() -> None:
    with sync_playwright() as playwright, fishlab_server() as server:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        for title, notebook in ("An empty notebook", ""), ("A full one", full_notebook().dump()):
            visits = [visit(browser, server.url, notebook) for _ in range(VISITS)]
            print(f"{title}: median, 95th percentile and worst, in ms")
            for name in visits[0]:
                times = [time for one in visits for time in one[name]]
                high = quantiles(times, n=20, method="inclusive")[-1]
                print(f"  {name:32} {median(times):4.0f} {high:4.0f} {max(times):4.0f}")


if __name__ == "__main__":
    main()
