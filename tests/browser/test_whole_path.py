"""From a teacher's first visit to a graded class of three, with an edited lesson, on the site."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from harness.browser import IDLE
from harness.browser_lessons import begin, work_until
from harness.servers import REPOSITORY

FORM = "https://forms.example/viewform?usp=pp_url&entry.1=FISHCODE"
ASKED, EXAMPLE = "Which list grows and then stops?", "Our bay has oyster reefs."
NAMES = "Ana Reyes", "Ben Cho", "Cy Diaz"


class Teacher:
    """Counts clicks by stage. A list takes two, and so does a file."""

    def __init__(self, page):
        self.page, self.clicks = page, []

    def next_stage(self):
        self.clicks.append(0)

    def click(self, control, clicks=1):
        self.clicks[-1] += clicks
        control.first.click()
        self.page.wait_for_function(IDLE)

    def press(self, name, role="button"):
        self.click(self.page.get_by_role(role, name=name))

    def type(self, label, text):
        self.click(self.page.get_by_label(label))
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)


def edit_and_share(teacher):
    page = teacher.page
    teacher.next_stage()
    teacher.press("Google Classroom")
    teacher.press("Edit", "link")

    teacher.next_stage()
    teacher.press("First quiz")
    teacher.press("Each list counts")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(ASKED)
    teacher.press("Predict")
    teacher.press("Drop this step")
    teacher.clicks[-1] += 2
    page.get_by_label("Length").select_option("9")
    teacher.press("Big idea")
    teacher.type("What students read", f"\n\n{EXAMPLE}")
    teacher.press("Share with a class", "link")

    teacher.next_stage()
    teacher.type("pre-filled link", FORM)
    teacher.type("Class name", "Period 3")
    # It leads to Classroom, so it is read and not followed.
    teacher.clicks[-1] += 1
    expect(share := page.get_by_role("link", name="Share to Classroom")).to_have_attribute(
        "href", re.compile("Period")
    )
    return parse_qs(urlsplit(share.get_attribute("href")).query)["url"][0]


def turned_in(page, link):
    page.goto(link)
    begin(page)
    work_until(page, "pre-quiz")
    expect(page.get_by_text(ASKED)).to_be_visible()
    work_until(page, "idea")
    expect(page.get_by_text(EXAMPLE)).to_be_visible()
    work_until(page, "hand-in")
    form = page.get_by_role("link", name="Turn in at forms.example").get_attribute("href")
    page.goto("about:blank")
    return parse_qs(urlsplit(form).query)["entry.1"][0]


def grade(teacher, responses):
    page = teacher.page
    teacher.next_stage()
    teacher.press("Class results", "link")
    with page.expect_file_chooser() as choosing:
        teacher.click(page.get_by_role("button", name="Choose files"), clicks=2)
    choosing.value.set_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": responses.encode()}
    )
    teacher.press("Add, and grade the writing")
    for label in "Passphrase", "Type it again":
        teacher.type(label, "four quite unrelated words")
    teacher.press("Keep my classes")
    expect(page.get_by_label("Passphrase")).to_have_count(0)

    teacher.next_stage()
    for student in range(3):
        for criterion in "Claim", "Evidence", "Reasoning":
            levels = page.get_by_role("group", name=re.compile(f"^{criterion}"))
            teacher.click(levels.get_by_role("button", name=re.compile("^2")))
        if student < 2:
            teacher.press(re.compile(r"^Next\s*n?$"))

    teacher.next_stage()
    teacher.press("Students and grades")
    teacher.press("Half")
    teacher.press("Show names")
    teacher.press("A list to type from")


def test_the_path_at_the_top_of_the_teachers_docs(new_page, site):
    (page := new_page(1366, 657)).goto(f"{site.url}/prepare/")
    link = edit_and_share(teacher := Teacher(page))
    assert len(link) < 1000
    rows = [f"{name},{turned_in(new_page(), link)}" for name in NAMES]
    grade(teacher, "\n".join(["Name,Your code", *rows]))
    for name in NAMES:
        # Half for finishing, and half for 6 of 9.
        expect(page.get_by_role("row", name=name.split()[1])).to_contain_text("8.33")

    docs = (REPOSITORY / "docs/teachers/teaching.md").read_text("utf-8")
    path = docs.partition("\n## ")[2].partition("\n## ")[0]
    assert [int(n) for n in re.findall(r"\| (\d+) \|$", path, re.MULTILINE)] == teacher.clicks
    assert f"{sum(teacher.clicks)} clicks" in path
