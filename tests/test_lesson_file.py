"""A lesson file is written as `fishlab lessons` writes, and is read however it was zipped."""

import json
import random
import struct
import tomllib
import tracemalloc
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

import nbformat
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fishlab.content.copies import copy_lessons
from fishlab.content.files import MAX_ZIP_BYTES
from fishlab.content.lessons import FIRST_LESSON
from fishlab.content.notebooks import ABOVE, BELOW
from fishlab.content.shipped import revisions, shipped_file, shipped_ids
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.archive import MAX_ENTRIES, MAX_UNZIPPED_BYTES, files_in
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.source import LessonSource, edit_of, lesson_from, source_of
from fishlab.learning.sent.writing import file_name, files_of, lesson_file
from fishlab.refusal import Refusal
from tests.lesson_files import GIF, PICTURE, QUESTION, files_under, parts_of, reworded, zip_of
from tests.support import SAMPLES

CODING = "is-the-game-fair"
QUIZ, PLAN = (f"data/{kind}/{FIRST_LESSON}.toml" for kind in ("quizzes", "lessons"))
NOTEBOOK = f"{FIRST_LESSON}.ipynb"
SOURCE = reworded()
FILES = files_of(SOURCE)
RELEASED = [(name, one) for name in shipped_ids("lessons") for one in revisions("lessons", name)]


def check_round_trip(source):
    sent = lesson_from(source)
    with TemporaryDirectory() as folder:
        ZipFile(BytesIO(lesson_file(source))).extractall(folder)
        opened = Catalogue(Path(folder)).lesson(source.id)
        nbformat.validate(nbformat.read(opened.notebook.path, 4))
    assert (opened.key, opened.wording, edit_of(opened)) == (sent.key, sent.wording, sent.edit)
    assert (opened.notebook.steps, opened.notebook_mistakes) == ([*sent.steps], [])


def cells(notebook):
    return [(one["cell_type"], "".join(one["source"])) for one in json.loads(notebook)["cells"]]


def students_code(notebook):
    code = (text for kind, text in cells(notebook) if kind == "code")
    return [text for text in code if not text.startswith(("lesson.step", "import fishlab"))]


def refusal(content):
    with pytest.raises(Refusal) as raised:
        sources_in(content, "mine.zip")
    assert str(raised.value).startswith("mine.zip")
    return str(raised.value)


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    list(copy_lessons(folder := tmp_path_factory.mktemp("copies")))
    return files_under(folder)


@pytest.mark.parametrize(("name", "revision"), RELEASED)
def test_every_lesson_of_ours_is_written_as_itself(name, revision):
    check_round_trip(LessonSource(**parts_of(name, revision)))


TYPED = st.text(st.characters(codec="utf-8") | st.sampled_from("\"'\\\n\r`“”$|<é"), min_size=1)


@st.composite
def edited_sources(draw):
    parts = parts_of(*draw(st.sampled_from(RELEASED)))
    steps = parts["plan"]["steps"]
    draw(st.sampled_from(parts["quiz"]["questions"]))["text"] = draw(TYPED)
    parts["plan"]["title"] = draw(TYPED)[:20]
    parts["plan"]["opponents"] = draw(st.sampled_from([["greedy"], ["careful"], ["random"]]))
    if draw(st.booleans()):
        del steps[draw(st.integers(0, len(steps) - 2))]
    if draw(st.booleans()):
        steps.insert(0, steps.pop(draw(st.integers(0, len(steps) - 2))))
    for place in draw(st.sets(st.sampled_from([ABOVE, BELOW, *(one["id"] for one in steps)]))):
        parts["prose"][place] = draw(st.lists(TYPED | st.just("![A reef](attachment:reef)")))
    parts["pictures"] = {"reef": PICTURE}
    if draw(st.booleans()):
        parts["glossary"]["lagoon"] = {"means": draw(TYPED)}
    if draw(st.booleans()):
        parts["edition"] = f'based_on = "{parts["plan"]["edition"]}"\nname = "Our bay"\n'
        parts["plan"]["edition"] = "our-bay"
    if draw(st.booleans()):
        parts |= {"id": "our-lesson", "revision": 0}
    try:
        lesson_from(source := LessonSource(**parts))
    except Refusal:
        assume(False)
    return source


@pytest.mark.slow
@settings(max_examples=40)
@given(edited_sources())
def test_an_edited_lesson_comes_back_the_same_unzipped_or_not(source):
    check_round_trip(source)
    assert sources_in(lesson_file(source), file_name(source)) == [source_of(lesson_from(source))]


def test_it_has_the_copies_of_one_lesson_and_no_field_that_they_lack(copies):
    files = files_of(LessonSource(**parts_of()))
    assert set(files) == {place for place in copies if FIRST_LESSON in place}
    for place in QUIZ, PLAN:
        copy = tomllib.loads(copies[place].decode())
        assert copy.pop("opponents", ["careful"]) == ["careful"]
        assert tomllib.loads(files[place]) == copy
    assert cells(files[NOTEBOOK]) == cells(copies[NOTEBOOK])
    assert files[guide := f"{FIRST_LESSON}.guide.md"] == copies[guide].decode()


def test_a_picture_is_an_attachment():
    source = reworded(prose={"play": ["![A reef](attachment:x)"]}, pictures={"x": PICTURE})
    [cell] = [
        one for one in json.loads(files_of(source)[NOTEBOOK])["cells"] if "attachments" in one
    ]
    [(name, forms)] = cell["attachments"].items()
    assert (cell["source"], forms) == ([f"![A reef](attachment:{name})"], {"image/gif": GIF})


def test_students_code_stays_beside_its_words():
    ours = shipped_file(f"{CODING}.ipynb").read_text("utf-8")
    parts = parts_of(CODING)
    prose = parts["prose"]["results"]
    was, prose[-1] = prose[-1], "Compare the lines."
    written = cells(files_of(LessonSource(**parts))[f"{CODING}.ipynb"])
    assert written[1:] == [(kind, text.replace(was, prose[-1])) for kind, text in cells(ours)[1:]]


def test_students_code_keeps_its_order_when_steps_are_dropped_and_moved():
    parts = parts_of(CODING)
    steps = [one for one in parts["plan"]["steps"] if one["id"] not in ("predict", "results")]
    steps.insert(1, steps.pop(3))
    parts["plan"]["steps"] = steps
    written = files_of(LessonSource(**parts))[f"{CODING}.ipynb"]
    assert students_code(written) == students_code(shipped_file(f"{CODING}.ipynb").read_bytes())
    assert cells(written)[0][1].startswith("import fishlab")


def test_the_guide_says_that_it_is_for_the_original_and_has_the_new_key():
    parts = parts_of()
    choices = [{"text": "Sand"}, {"text": "A | <b>", "right": True}]
    parts["quiz"]["questions"] = [{"text": QUESTION, "goal": "energy", "choices": choices}]
    guide = files_of(LessonSource(**parts))[f"{FIRST_LESSON}.guide.md"]
    assert "this guide is for the original" in guide
    assert guide.endswith("|---|\n| 1 | B. A \\| \\<b\\> | energy |  |\n")


def test_no_edition_can_name_a_file_outside_the_folder():
    parts = parts_of() | {"edition": 'based_on = "food-web"\n'}
    parts["plan"]["edition"] = "..\\..\\x"
    with pytest.raises(Refusal, match="edition: use only letters"):
        lesson_file(LessonSource(**parts))


def renamed(change, files=FILES):
    return {change(place): text for place, text in files.items()}


AS_PEOPLE_ZIP = {
    "in a folder": renamed(lambda place: f"My lessons (2)/{place}") | {"My lessons (2)/": ""},
    "deep in Drive": renamed(lambda place: f"Biology/data/Période 3/{place}"),
    "by tar": renamed(lambda place: f"./{place}"),
    "by PowerShell": renamed(lambda place: f"mine/{place}".replace("/", "\\")),
    "on a Mac": FILES
    | renamed(lambda place: f"__MACOSX/{place}")
    | {f"data/quizzes/._{FIRST_LESSON}.toml": b"\0\5\x16\7", ".DS_Store": b"\0"},
    "after JupyterLab": FILES | renamed(lambda place: f".ipynb_checkpoints/{place}"),
    "with an old copy": FILES | renamed(lambda p: f"old/{p}", files_of(LessonSource(**parts_of()))),
    "with other files": FILES | {"notes.ipynb": "?", f"{QUIZ}~": "?", "data/marks.csv": "?"},
    "by Notepad": FILES | {QUIZ: FILES[QUIZ].replace("\n", "\r\n").encode("utf-16")},
    "only the quiz": {QUIZ: FILES[QUIZ]},
    "only the quiz, with no folder": {Path(QUIZ).name: FILES[QUIZ]},
    "the inside of data": {place.removeprefix("data/"): FILES[place] for place in (QUIZ, PLAN)},
}


@pytest.mark.parametrize("how", AS_PEOPLE_ZIP)
def test_a_zip_reads_the_same_however_it_was_made(how):
    assert sources_in(zip_of(AS_PEOPLE_ZIP[how]), "Copy of mine (1).ZIP") == [SOURCE]


def test_a_notebook_alone_is_read():
    [source] = sources_in(zip_of({NOTEBOOK: FILES[NOTEBOOK].replace("# ", "# Our ", 1)}), "mine")
    assert source.prose["puzzle"][0].startswith("# Our ")


def test_the_whole_folder_gives_only_the_lessons_that_were_edited(copies):
    assert "no changes" in refusal(zip_of(copies))
    other = reworded("village-catch")
    edited = renamed(lambda place: f"my-lessons/{place}", copies | FILES | files_of(other))
    assert sources_in(zip_of(edited), "my-lessons.zip") == [SOURCE, other]


def test_a_glossary_alone_changes_every_lesson():
    sources = sources_in(zip_of({"glossary.toml": '[bay]\nmeans = "Ours."'}), "mine.zip")
    assert {one.id: [*one.glossary] for one in sources} == {
        name: ["bay"] for name in shipped_ids("lessons")
    }


@pytest.mark.parametrize(
    ("sample", "name"),
    [("content-v1", "our-harbour"), ("begun-v3", "our-bay"), ("quiz-alone-v1", FIRST_LESSON)],
)
def test_a_folder_from_an_earlier_release_opens_zipped(sample, name):
    [source] = sources_in(zip_of(files_under(SAMPLES / sample)), "old.zip")
    sent, own = lesson_from(source), Catalogue(SAMPLES / sample).lesson(name)
    assert (sent.key, sent.wording) == (own.key, own.wording)


def test_only_what_a_catalogue_reads_is_taken_out():
    others = "fishlab.py", "data/earlier/x.json", "home.ipynb", "data/lessons/deep/x.toml"
    assert set(files_in(zip_of(FILES | dict.fromkeys(others, "?")), "mine.zip")) == set(FILES)


def with_field(content, offset, shape, value):
    """In the first entry of its list of files."""
    struct.pack_into(shape, changed := bytearray(content), content.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def a_shortcut():
    (entry := ZipInfo(QUIZ)).external_attr = 0o120777 << 16
    return zip_of([(entry, "elsewhere.toml")])


def many_pictures():
    cell = {"cell_type": "markdown", "source": "attachment:a " * 50_000}
    cell["attachments"] = {"a": {"image/png": "A" * 500_000}}
    return zip_of({NOTEBOOK: json.dumps({"cells": [cell]})})


REFUSED = {
    "is not a lesson file": lambda: FILES[QUIZ].encode(),
    "cut short or damaged": lambda: zip_of(FILES)[:-40],
    "no fishlab lesson": lambda: zip_of({"word/document.xml": "<w/>"}),
    "limit of 5 MB": lambda: zip_of({QUIZ: bytes(MAX_ZIP_BYTES)}, ZIP_STORED),
    "10 MB unzipped": lambda: zip_of({NOTEBOOK: bytes(MAX_UNZIPPED_BYTES + 1)}),
    "2000 files": lambda: zip_of({f"{n}.txt": "" for n in range(MAX_ENTRIES + 1)}),
    "60 plans": lambda: zip_of({f"data/lessons/{n}.toml": "" for n in range(61)}),
    "1 MB of them": lambda: zip_of({f"data/editions/{n}.toml": "#" * 190_000 for n in range(6)}),
    "Clear their outputs": lambda: zip_of({NOTEBOOK: "[" + "[]," * 200_000}),
    "password": lambda: with_field(zip_of({QUIZ: FILES[QUIZ]}), 8, "<H", 1),
    "compressed in an unusual": lambda: zip_of(FILES, ZIP_BZIP2),
    "Make an ordinary zip": lambda: zip_of(FILES, ZIP_LZMA),
    "shortcut": a_shortcut,
    "two copies": lambda: zip_of([*FILES.items(), (QUIZ.replace("/", "\\"), FILES[QUIZ])]),
    "two folders of lessons, a/ and b/": lambda: zip_of({f"a/{QUIZ}": "", f"b/{QUIZ}": ""}),
    "cannot use, data/quizzes/mine (1).toml": lambda: zip_of({"data/quizzes/mine (1).toml": ""}),
    "cannot use, data/quizzes/mine.toml.txt": lambda: zip_of({"data/quizzes/mine.toml.txt": ""}),
    ": data/quizzes/mine.toml is not used": lambda: zip_of(FILES | {"data/quizzes/mine.toml": ""}),
    f": {QUIZ}: is not valid TOML": lambda: zip_of({QUIZ: "questions = ["}),
    "cannot be read as a notebook": lambda: zip_of(FILES | {NOTEBOOK: FILES[NOTEBOOK][:99]}),
    "missing field `questions`": lambda: zip_of({Path(QUIZ).name: ""}),
    "nested over": lambda: zip_of({NOTEBOOK: "[" * 100_000}),
    "limit of 20 MB": many_pictures,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert cause in refusal(REFUSED[cause]())


@pytest.mark.parametrize("path", ["../x", "a/../../x", "..\\x", "/x", "C:\\x", "\\\\a\\x"])
def test_a_path_that_leaves_the_folder_is_refused(path):
    assert "outside its own folder" in refusal(zip_of(FILES | {path: ""}))


def test_a_header_that_understates_its_size_unpacks_no_more():
    bomb = with_field(zip_of({NOTEBOOK: bytes(30_000_000)}), 24, "<L", 100)
    tracemalloc.start()
    try:
        assert "damaged" in refusal(bomb)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_a_damaged_zip_is_refused_or_gives_no_damaged_file():
    whole, luck, refused = lesson_file(SOURCE), random.Random(1), 0
    for _ in range(400):
        damaged = bytearray(whole)
        damaged[luck.randrange(luck.choice([-400, -len(whole)]), 0)] = luck.randrange(256)
        try:
            files = files_in(bytes(damaged), "mine.zip")
        except Refusal:
            refused += 1
        else:
            assert files == {place: text.encode() for place, text in FILES.items()}
    assert refused > 100
