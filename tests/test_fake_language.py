"""Every word of the game passes through `fishlab.words`, and none decides anything."""

import html
import re
from random import Random

import pytest
from jinja2.nodes import TemplateData

import fishlab
from fishlab.classroom.live.tables.joining import sit
from fishlab.pages.game.page import PlayPage
from fishlab.pages.markup import LOADER, templates
from fishlab.pages.table.page import TablePage
from fishlab.words import speaking, speech
from harness.tables import look, mover
from harness.visitor import Visitor
from tests.fake_language import FAKE, english_in, faked, write_catalog
from tests.support import EDITIONS
from tests.tables import CLASS

# Each would leave the game, or begin one that has no seed.
_NOT_WANDERED_INTO = "choose", "undo", "rematch", "tougher", "show", "start", "leave-table"
_NOT_THE_GAME = "(shared|lesson|explorer|teacher|home|prepare|editor)/"


@pytest.fixture(scope="module", autouse=True)
def _fake_language(tmp_path_factory):
    write_catalog(folder := tmp_path_factory.mktemp("catalogs"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(speech, "CATALOGS", folder)
        yield
    speech.catalog.cache_clear()


class Reader(Visitor):
    """Notes the English in every frame that it is sent."""

    def __init__(self, page, language=FAKE, **arrival):
        self.english = set()
        super().__init__(page, language=language, paged=True, **arrival)

    def take(self, replies, *part):
        for _, reply in replies:
            if reply["type"] == "frame":
                self.english |= english_in(reply)
        super().take(replies, *part)

    @property
    def buttons(self):
        tags = re.findall(r"<button[^>]*data-action[^>]*>", self.html)
        found = (
            dict(re.findall(r'data-(action|value)="([^"]*)"', tag))
            for tag in tags
            if " disabled" not in tag
        )
        return [(one["action"], html.unescape(one.get("value", ""))) for one in found]


def wander(readers, luck, look_around=0.15):
    """One move, the same for each reader, perhaps after a look at something else."""
    first = readers[0]
    aside = [one for one in first.buttons if one[0] not in _NOT_WANDERED_INTO]
    if first.options and luck.random() > look_around:
        pressed = "choose", luck.choice(first.options)
    else:
        pressed = luck.choice(aside)
    for reader in readers:
        reader.act(*pressed)


def play_out(readers, luck):
    while "fishlab-result" not in readers[0].html:
        wander(readers, luck)
        yield


def open_everything(reader):
    for pressed in dict.fromkeys(reader.buttons):
        if pressed[0] not in _NOT_WANDERED_INTO and pressed in reader.buttons:
            reader.act(*pressed)
            reader.act("open", "")


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_game_against_bots_has_no_english_and_plays_just_as_in_english(edition):
    link = {"edition": edition, "seed": "3"}
    fake, english = (Reader(PlayPage(), language, link=link) for language in (FAKE, "en"))
    open_everything(fake), open_everything(english)
    for _ in play_out([fake, english], Random(edition)):
        assert fake.buttons == english.buttons
    assert fake.kept == english.kept
    open_everything(fake)
    assert fake.english == set()
    assert not re.search("[ⓐ-ⓩ]", english.html)


@pytest.mark.parametrize("edition", ["classroom", "ecosystem", "living-reef"])
def test_people_at_one_screen_see_no_english_under_house_rules(edition):
    reader = Reader(PlayPage())
    reader.press("edition", EDITIONS.index(edition))
    for seat in range(4):
        reader.press("player", f"{seat}:human")
    reader.act("house-rule", "trading")
    reader.press("start")
    for _ in play_out([reader], Random(edition)):
        pass
    reader.press("show", "setup")
    assert reader.english == set()


@pytest.mark.parametrize("edition", ["classroom", "living-reef"])
def test_watching_the_bots_and_asking_what_if_show_no_english(edition):
    reader = Reader(PlayPage(), link={"edition": edition, "seed": "5"}, is_paced=True)
    for _ in play_out([reader], Random(edition)):
        pass
    reader.press("open", "what-if")
    reader.act(*next(one for one in reader.buttons if one[0].startswith("what-if")))
    reader.settle()
    assert reader.english == set()


@pytest.mark.parametrize(
    ("action", "value"),
    [
        ("choose", "fly"),
        ("undo", ""),
        ("nothing", ""),
        ("open", "cupboard"),
        ("take-back-game", ""),
    ],
)
def test_a_refusal_has_no_english_but_what_it_quotes(action, value):
    reader = Reader(PlayPage(), link={"edition": "classroom", "seed": "3"})
    reader.act(action, value)
    quoted = "|".join(map(re.escape, [*reader.options, "dialog", action, value or action]))
    assert re.search("[ⓐ-ⓩ]", reader.notice)
    assert not re.search("[A-Za-z]", re.sub(quoted, "", reader.notice))


def test_nothing_said_in_one_language_is_kept_for_another():
    reader, luck = Reader(PlayPage(), "en", link={"edition": "living-reef", "seed": "3"}), Random(1)
    for _ in range(30):
        wander([reader], luck, look_around=0)
    reader.english.clear()
    reader.send(type="arrive", arrival={"language": FAKE}, tab={})
    open_everything(reader)
    assert reader.english == set()


def test_a_language_that_we_lack_means_english():
    assert (
        "End turn" in Reader(PlayPage(), "../xx", link={"edition": "classroom", "seed": "3"}).text
    )


def test_two_students_at_one_table_read_their_own_languages(classroom):
    members = [classroom.live.join(CLASS, name) for name in "12"]
    readers = []
    for member, language in zip(members, (FAKE, "en"), strict=True):
        sit(classroom.store, member, "42")
        readers.append(Reader(TablePage(classroom.store, member, "42"), language))
    fake, english = look(readers)
    fake.press("start-table")
    luck = Random(2)
    while moving := mover(readers):
        moving.press("choose", luck.choice(moving.options))
        assert not re.search("[ⓐ-ⓩ]", english.html)
    assert "fishlab-result" in fake.html
    assert fake.english == set()


def test_the_labels_of_a_games_options_follow_the_language():
    game = fishlab.Game("classroom", seed=7)
    with speaking(FAKE):
        labels = [option.label for option in game.decision.options]
    assert labels == [faked(option.label) for option in game.decision.options]


def test_no_template_of_the_game_has_words_of_its_own_even_where_play_seldom_leads():
    names = [name for name in LOADER.list_templates() if not re.match(_NOT_THE_GAME, name)]
    found = set()
    for name in names:
        tree = templates.parse(LOADER.get_source(templates, name)[0])
        written = " ".join(piece.data for piece in tree.find_all(TemplateData))
        # A macro may give nothing but a class.
        written = re.sub(r"\bfl-[\w-]+", "", written)
        frame = {"html": written, "charts": {}, "announcement": "", "if_lost": ""}
        found |= {(name, text) for text in english_in(frame)}
    assert "game/setup.html.j2" in names
    assert found == set()


@pytest.mark.parametrize(
    "spoiled",
    [
        lambda save: "{}",
        lambda save: save[:60],
        lambda save: save.replace('"version":3', '"version":99'),
        lambda save: save.replace('"seed":7', '"seed":8'),
    ],
)
def test_a_save_that_cannot_be_loaded_is_refused_without_english(spoiled):
    reader = Reader(PlayPage())
    reader.upload("1", spoiled(fishlab.Game("classroom", seed=7).to_json()).encode())
    assert reader.notice
    assert reader.english == set()
