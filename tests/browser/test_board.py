import pytest

from harness.browser import click

SMALL_TEXT = """() => [...document.querySelectorAll('.fl-game *')].filter((one) => {
  const hasText = [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const scale = one.getScreenCTM?.() ?? { a: 1, b: 0 };
  const size = parseFloat(getComputedStyle(one).fontSize) * Math.hypot(scale.a, scale.b);
  return hasText && one.checkVisibility() && size < 11.99;
}).map((one) => one.outerHTML)"""
COLLISIONS = """() => [...document.querySelectorAll('.fl-change')].filter((badge) => {
  const mat = badge.closest('section'), at = badge.getBoundingClientRect();
  const others = mat.querySelectorAll('.fl-mat-name, .fl-change, .fl-hand, .fl-mat-score b');
  const edges = mat.getBoundingClientRect();
  return at.left < edges.left || at.right > edges.right || [...others].some((other) => {
    const box = other.getBoundingClientRect();
    const across = Math.min(at.right, box.right) - Math.max(at.left, box.left);
    const down = Math.min(at.bottom, box.bottom) - Math.max(at.top, box.top);
    return !other.contains(badge) && across > 0 && down > 1;
  });
}).map((badge) => badge.parentElement.outerHTML)"""


@pytest.mark.parametrize("edition", ["living-reef", "classroom"])
def test_no_text_is_under_12_px_and_no_badge_collides(page, server, edition):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{server.url}/play?edition={edition}&seed=7")
    page.wait_for_selector(".fishlab-option")
    while "Round 4" not in page.locator(".fl-bar").first.inner_text():
        click(page, ".fishlab-option[data-autofocus], [data-action=skip]")
    if page.locator("[data-action=skip]").count():
        click(page, "[data-action=skip]")
    assert page.locator(".fl-change").count()
    for width in 1366, 800, 360:
        page.set_viewport_size({"width": width, "height": 657})
        assert (page.evaluate(SMALL_TEXT), page.evaluate(COLLISIONS)) == ([], []), width
