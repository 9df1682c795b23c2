"""What the teacher's own page gives them to hand out."""

import html
import random
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from msgspec.structs import replace

from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import CLASSROOM_LIMIT, lesson_in, pack, token_in
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.learning.site_link import site_link
from fishlab.learning.supports import LINK_KEY, supports_in
from fishlab.learning.turn_in import form_setting
from fishlab.pages.host import Host
from fishlab.pages.prepare.page import PreparePage
from fishlab.pages.shared.teachers_tool import preferences_for
from fishlab.paths import DATA
from fishlab.site.browser.host import StaticSite
from harness.student import FIRST, UNIT
from harness.visitor import Visitor

ROOT = "https://ana.example/reef/"
SITE, ONE_FILE = StaticSite(ROOT).host, StaticSite("", is_one_file=True).host
FORM = "https://docs.google.com/forms/d/e/abc/viewform?usp=pp_url&entry.1=FISHCODE"
THIRD, CODING = "reef-under-pressure", "is-the-game-fair"
OURS = source_of(UNIT[THIRD])
ASKED = "Which <b>reef</b> is ours?"


def reworded():
    first, *rest = OURS.quiz["questions"]
    return replace(OURS, quiz=OURS.quiz | {"questions": [first | {"text": ASKED}, *rest]})


def with_noise(size):
    return replace(OURS, prose=OURS.prose | {"pre-quiz": [random.Random(1).randbytes(size).hex()]})


def preparing(host=SITE, tool="classroom", content=None, typed=(), link=(), **arrival):
    page = PreparePage(Catalogue(content), host)
    teacher = Visitor(page, preferences=preferences_for(tool), link=dict(link), **arrival)
    for name, text in dict(typed).items():
        teacher.act("type", f"{name}:{text}")
    return teacher


def on_binder(**options):
    teacher = preparing(typed={"repository": "ana/reef", "ref": "v1"}, **options)
    teacher.press("route", "binder")
    return teacher


def target(teacher, label):
    """What the link or the Copy button with that label leads to."""
    controls = re.findall(
        r'(?:href|data-copy)="([^#"][^"]*)"(.*?)</(?:a|button)>', teacher.html, re.S
    )
    found = (to for to, face in controls if re.sub(r"^[^>]*>|<[^>]*>", "", face).strip() == label)
    return html.unescape(next(found, ""))


def settings_in(link):
    return dict(parse_qsl(urlsplit(link).query) + parse_qsl(urlsplit(link).fragment))


def test_an_edited_lesson_goes_into_every_link_the_key_and_the_file():
    token = pack(source := reworded())
    teacher = preparing(link={"edit": token}, typed={"class_label": "P3", "form": FORM})
    link = target(teacher, "Copy the link")
    assert link.startswith(f"{ROOT}lesson/{THIRD}/?class=P3#")
    assert settings_in(link) == {"class": "P3", "form": form_setting(FORM), "edit": token}
    shared = target(teacher, "Share to Classroom")
    assert shared.startswith("https://classroom.google.com/share?")
    assert settings_in(shared) == {"url": link, "title": UNIT[THIRD].plan.title}
    assert target(teacher, "Edit") == f"{ROOT}edit/{THIRD}/#edit={token}"
    assert settings_in(target(teacher, "Preview as a student")) == {"edit": token, "preview": "on"}
    assert target(teacher, "Class results") == f"{ROOT}teacher/#edit={token}"
    assert all(words in teacher.text for words in ("Your version", ASKED, "NGSS"))
    assert html.escape(ASKED) in teacher.download("guide-file")
    [saved] = sources_in(teacher.download("lesson-file"), "lesson.zip")
    assert lesson_from(saved).edit == lesson_from(source).edit

    teacher.press("use-original", THIRD, typed=True)
    assert target(teacher, "Copy the link").count("edit=") == 0
    assert ASKED not in teacher.text


def test_a_lesson_has_one_row_which_is_the_teachers_version_until_they_switch():
    drafts = {THIRD: {"text": (token := pack(reworded()))}}
    (first := preparing()).press("lesson", THIRD)
    teacher = preparing(stored=first.stored, others=drafts)
    assert teacher.html.count('data-action="lesson"') == len(UNIT)
    assert target(teacher, "Copy the link") == f"{ROOT}lesson/{THIRD}/#edit={token}"
    teacher.press("use-original", THIRD, typed=True)
    for visit in teacher, preparing(tab=teacher.tab, others=drafts):
        assert target(visit, "Copy the link") == f"{ROOT}lesson/{THIRD}/"
        assert "edit" not in settings_in(target(visit, "Preview as a student"))
        assert settings_in(target(visit, "Edit your version")) == {"edit": token}
    assert token in target(preparing(stored=teacher.stored, others=drafts), "Copy the link")

    linked = preparing(others=drafts, link={"edit": (other := pack(with_noise(5)))})
    assert (other in target(linked, "Copy the link"), token in linked.html) == (True, False)


def test_the_coding_lesson_is_edited_like_any_other_and_says_that_it_needs_binder():
    teacher = preparing(link={"lesson": CODING})
    assert f"{UNIT[CODING].plan.title} Needs Binder" in teacher.text
    assert teacher.text.count("Needs Binder") == 1
    assert target(teacher, "Edit") == f"{ROOT}edit/{CODING}/"
    assert settings_in(target(teacher, "Preview as a student")) == {"preview": "on"}
    ours = source_of(UNIT[CODING])
    token = pack(replace(ours, plan=ours.plan | {"title": "Ours"}))
    teacher = preparing(link={"edit": token}, typed={"repository": "ana/reef", "ref": "v1"})
    assert token_in(target(teacher, "Copy the link")) == token
    assert "cannot carry" not in teacher.text


def test_a_teachers_new_lesson_is_edited_on_a_page_that_every_site_has():
    token = pack(replace(OURS, id="kelp", revision=0))
    teacher = preparing(link={"edit": token})
    assert sources_in(teacher.download("lesson-file"), "kelp.zip")[0].id == "kelp"
    assert target(teacher, "Edit") == f"{ROOT}edit/{FIRST}/#edit={token}"


@pytest.mark.parametrize("link", [{"edit": pack(reworded())[:-9]}, {"lesson": "kelp"}])
def test_a_lesson_that_does_not_open_is_never_replaced_by_one_of_ours(link):
    teacher = preparing(link=link)
    assert ("did not open" in teacher.text, target(teacher, "Copy the link")) == (True, "")
    teacher.press("lesson", THIRD)
    assert target(teacher, "Copy the link") == f"{ROOT}lesson/{THIRD}/"


def test_the_lesson_named_in_the_address_is_chosen_and_stays_so_on_coming_back():
    teacher = preparing(link={"lesson": THIRD})
    for visit in teacher, preparing(tab=teacher.tab):
        assert target(visit, "Edit") == f"{ROOT}edit/{THIRD}/"


def test_it_is_the_whole_link_that_must_fit_classroom():
    tokens = (pack(with_noise(size)) for size in range(1400, 0, -10))
    token = next(one for one in tokens if len(one) < CLASSROOM_LIMIT - 80)
    teacher = preparing(link={"edit": token}, typed={"class_label": "P3"})
    assert token in target(teacher, "Copy the link")
    assert ("too big" in teacher.text, "fl-qr" in teacher.html) == (False, False)

    teacher.press("type", "form", typed=FORM)
    link = target(teacher, "Copy the link")
    assert ("too big" in teacher.text, link.partition("?")[0]) == (True, ROOT)
    expected = lesson_in(token).edit
    assert settings_in(link) == {"class": "P3", "form": form_setting(FORM), "file": expected}
    assert "Your changes are too big" in teacher.text
    assert "fl-qr" in teacher.html
    teacher.press("use-tool", typed="canvas")
    assert token in target(teacher, "Copy a long link that needs no file")

    teacher = on_binder(link={"edit": token}, tool="canvas")
    assert target(teacher, "Copy the link").endswith(f"home.ipynb%23file%3D{expected}")
    assert not target(teacher, "Copy a long link that needs no file")


def test_a_folders_changes_go_in_a_link_only_for_a_host_that_lacks_them(tmp_path):
    (plans := tmp_path / "data/lessons").mkdir(parents=True)
    for name in FIRST, CODING:
        ours = (DATA / f"lessons/{name}.toml").read_text("utf-8")
        (plans / f"{name}.toml").write_text(
            ours.replace(UNIT[name].plan.title, "Our reef"), "utf-8"
        )
    assert target(preparing(content=tmp_path), "Copy the link") == f"{ROOT}lesson/{FIRST}/"
    teacher = on_binder(content=tmp_path)
    assert lesson_in(token_in(target(teacher, "Copy the link"))).plan.title == "Our reef"
    assert "GitHub first" not in teacher.text
    teacher.press("lesson", CODING)
    assert ("GitHub first" in teacher.text, "edit" in target(teacher, "Copy the link")) == (
        True,
        False,
    )
    assert "GitHub first" not in preparing(link={"lesson": CODING}).text


def test_the_form_is_pasted_once_and_a_mistake_in_it_holds_the_link_back():
    teacher = preparing(typed={"form": "https://forms.gle/abc"})
    assert ("short link" in teacher.text, target(teacher, "Copy the link")) == (True, "")
    teacher.press("type", "form", typed=FORM)
    later = preparing(stored=teacher.stored, link={"lesson": THIRD})
    assert settings_in(target(later, "Copy the link")) == {"form": form_setting(FORM)}
    assert "opens docs.google.com" in later.text


def test_a_stored_form_still_opens():
    stored = (Path(__file__).parent / "samples/prepare-fields-v2.json").read_text("utf-8")
    link = target(preparing(stored={"": stored}), "Copy the link")
    assert settings_in(link) == {"class": "P3", "form": form_setting(FORM)}


def test_a_form_in_the_pages_own_address_is_neither_kept_nor_shared():
    teacher = preparing(link={"form": "stranger.example/?a=FISHCODE", "edit": pack(reworded())})
    assert "stranger" not in teacher.html + str(teacher.storage) + str(teacher.tab)


def test_supports_have_a_link_of_their_own_and_are_not_stored():
    teacher = preparing(typed={"class_label": "P3", "starters": "on"})
    before, stored = target(teacher, "Copy the link"), teacher.stored
    for support, is_given in ("larger-text", True), ("no-pacing", True), ("larger-text", False):
        teacher.press("support", support, typed=is_given)
    given = settings_in(target(teacher, "Copy the link with supports"))
    assert (supports_in(given.pop(LINK_KEY)), given) == (["no-pacing"], settings_in(before))
    assert (target(teacher, "Copy the link"), teacher.stored) == (before, stored)
    assert settings_in(target(teacher, "Share to Classroom"))["url"] == before


def test_the_class_server_leads_to_the_dashboard_and_its_supports_to_its_own_address():
    token = pack(reworded())
    teacher = preparing(Host(join_address="http://10.0.0.2:8000/"), link={"edit": token})
    assert target(teacher, "Open it for your class") == f"/teacher#edit={token}"
    teacher.press("support", "larger-text", typed=True)
    assert target(teacher, "Copy the link with supports").startswith("http://10.0.0.2:8000/")


def test_the_one_file_hands_out_a_lesson_file_or_a_link_to_a_site():
    teacher = preparing(ONE_FILE, link={"edit": (token := pack(reworded()))})
    assert ("Open a lesson file" in teacher.text, target(teacher, "Copy the link")) == (True, "")
    assert teacher.download("lesson-file").startswith(b"PK")
    assert "Canvas cannot run" not in teacher.text
    teacher.press("use-tool", typed="canvas")
    assert "Canvas cannot run" in teacher.text
    teacher.press("route", "site")
    assert teacher.download("lesson-file").startswith(b"PK")
    teacher.press("type", "site", typed=ROOT)
    for visit in teacher, preparing(ONE_FILE, link={"edit": token}, stored=teacher.stored):
        assert target(visit, "Copy the link") == f"{ROOT}lesson/{THIRD}/#edit={token}"


@pytest.mark.parametrize(
    "typed", [ROOT, " ana.example/reef ", ROOT + "prepare/#edit=x", ROOT + "lesson/a/?b"]
)
def test_any_page_of_a_site_gives_the_address_that_the_site_itself_would(typed):
    for route in "home", f"lesson/{FIRST}":
        assert site_link(typed, route, {"class": "P3"}) == SITE.address(route, {"class": "P3"})


def test_the_teachers_own_file_on_the_web_gives_links_to_the_students():
    link = site_link(ROOT + "fishlab-teacher.html", "home", {})
    assert link == ROOT + "fishlab.html?page=home"


@pytest.mark.parametrize("typed", ["", "my site", "file:///a.html", "javascript:alert(1)"])
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(ValueError, match="site’s address"):
        site_link(typed, "home", {})
