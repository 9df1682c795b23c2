from fishlab.pages import assets
from fishlab.pages.session import Session
from fishlab.panels.prepare import prepare
from harness.student import UNIT
from harness.visitor import Visitor


def test_no_guide_scrolls_sideways_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    teacher = Visitor(prepare())
    own_styles = Session(teacher.page).settings["styles"]
    for choice in [*(("lesson", lesson) for lesson in UNIT), ("guide", True)]:
        teacher.press(*choice)
        page.set_content(
            f"<!doctype html><style>{assets.styles()}{own_styles}</style>"
            f'<body style="margin: 0"><div class="fishlab">{teacher.html}</div>'
        )
        page.get_by_text("guide, rubric and key").click()
        guide = page.get_by_role("group", name="Teacher’s guide")
        assert guide.evaluate("box => box.scrollWidth - box.clientWidth") == 0, choice
