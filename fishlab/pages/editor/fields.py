"""The texts and lists in a plan and a quiz that a teacher can change, and how each is changed."""

import re
from collections import Counter
from collections.abc import Callable
from secrets import token_hex
from string import ascii_lowercase
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from fishlab.content.rubrics import USUAL_RUBRIC, Starters
from fishlab.learning.sent.source import LessonSource
from fishlab.pages.actions import one_of
from fishlab.pages.editor.tables import kind_of, shape_of, value_at, with_value
from fishlab.refusal import Refusal

QUESTIONS, ASKED = "quiz.questions", "plan.steps.#.ask"
_STARTERS = [f"plan.starters.{part}" for part in Starters.__struct_fields__]
TEXTS = {
    *(f"plan.{name}" for name in ("title", "summary", "extension", "comments.#")),
    *(f"plan.steps.#.{name}" for name in ("title", "question")),
    *(f"plan.rubric.#.{name}" for name in ("name", "levels.#")),
    *(f"{starters}.#" for starters in _STARTERS),
    *(
        f"{questions}.#.{name}"
        for questions in (QUESTIONS, ASKED)
        for name in ("text", "explanation", "choices.#.text")
    ),
    *(f"{QUESTIONS}.#.{name}" for name in ("goal", "follow_up", "choices.#.misconception")),
    "quiz.written.#",
}


class Listing(NamedTuple):
    fewest: int
    most: int
    # From the items that it has.
    blank: Callable[[list[Any]], Any] = lambda items: ""
    # The field of a new item that is typed first.
    first: str = ""


def new_id() -> str:
    """Never one that was used before, or a new question would pass for a reworded one."""
    return f"own-{token_hex(3)}"


def _choice(choices: list[Any]) -> dict[str, str]:
    used = [one.get("id") for one in choices]
    return {"text": "", "id": next(one for one in ascii_lowercase if one not in used)}


def _asked(questions: list[Any]) -> dict[str, Any]:
    choices = [{"text": "", "id": letter} for letter in "abc"]
    return {"text": "", "explanation": "", "choices": choices}


def _question(questions: list[Any]) -> dict[str, Any]:
    goals = Counter(one["goal"] for one in questions)
    return _asked([]) | {
        "id": new_id(),
        "goal": max(goals, key=goals.__getitem__, default="limits"),
    }


def _criterion(rubric: list[Any]) -> dict[str, Any]:
    return {"id": new_id(), "name": "", "levels": ["", "", ""]}


LISTS = {
    QUESTIONS: Listing(1, 20, _question, ".text"),
    f"{QUESTIONS}.#.choices": Listing(2, 6, _choice, ".text"),
    ASKED: Listing(0, 3, _asked, ".text"),
    f"{ASKED}.#.choices": Listing(2, 6, _choice, ".text"),
    "quiz.written": Listing(0, 4),
    "plan.rubric": Listing(1, 8, _criterion, ".name"),
    "plan.rubric.#.levels": Listing(2, 10),
    "plan.comments": Listing(0, 20),
    **dict.fromkeys(_STARTERS, Listing(0, 4)),
}


def spelled_out(source: LessonSource) -> LessonSource:
    """With the usual rubric and starters where it has none, so that they can be edited."""
    rubric = [to_builtins(one) | {"levels": [*one.levels]} for one in USUAL_RUBRIC]
    starters = {part: [*openings] for part, openings in asdict(Starters()).items()}
    own = {"starters": starters | source.plan.get("starters", {})}
    return replace(source, plan={"rubric": rubric} | source.plan | own)


def question_around(path: str) -> str:
    """The path of the question or the criterion that a field is part of, if any."""
    found = re.match(r"(quiz\.questions|plan\.rubric|plan\.steps\.\d+\.ask)\.\d+", path)
    return found[0] if found else ""


def with_text(source: LessonSource, path: str, text: str) -> LessonSource:
    one_of(TEXTS, shape_of(path))
    holder, _, name = path.rpartition(".")
    table = _existing(source, holder)
    if isinstance(table, list):
        _existing(source, path)
    # A step to look at need not ask anything.
    is_dropped = name == "question" and not text and kind_of(table) == "look"
    return with_value(source, path, None if is_dropped else text)


def with_item_added(source: LessonSource, path: str) -> tuple[LessonSource, str]:
    """And the path of the field to type in."""
    listing = LISTS[one_of(LISTS, shape_of(path))]
    _existing(source, path.rpartition(".")[0])
    if len(items := value_at(source, path) or []) >= listing.most:
        raise Refusal(f"There can be at most {listing.most} of these.")
    added = with_value(source, path, [*items, listing.blank(items)])
    return added, f"{path}.{len(items)}{listing.first}"


def without_item(source: LessonSource, path: str) -> LessonSource:
    if shape_of(path) != f"{QUESTIONS}.#.graph":
        items, listing = _list_around(source, path)
        if len(items) <= listing.fewest:
            raise Refusal(f"There must be at least {listing.fewest} of these.")
    _existing(source, path)
    return with_value(source, path, None)


def with_item_moved(source: LessonSource, path: str, by: int) -> tuple[LessonSource, str]:
    """And its new path."""
    items, _ = _list_around(source, path)
    holder, _, place = path.rpartition(".")
    items, goal = items.copy(), min(max(int(place) + by, 0), len(items) - 1)
    items.insert(goal, items.pop(int(place)))
    return with_value(source, holder, items), f"{holder}.{goal}"


def with_key(source: LessonSource, path: str, right: int) -> LessonSource:
    """Our notes that back up the old answer are dropped with it."""
    one_of([f"{QUESTIONS}.#", f"{ASKED}.#"], shape_of(path))
    question = _existing(source, path)
    if _existing(source, f"{path}.choices.{right}").get("right"):
        return source
    choices = [_without(one, "right") for one in question["choices"]]
    choices[right] = _without(choices[right], "misconception") | {"right": True}
    return with_value(source, path, _without(question, "source", "play") | {"choices": choices})


def _without(table: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in table.items() if name not in names}


def _list_around(source: LessonSource, path: str) -> tuple[list[Any], Listing]:
    holder = path.rpartition(".")[0]
    listing = LISTS[one_of(LISTS, shape_of(holder))]
    _existing(source, path)
    return value_at(source, holder), listing


def _existing(source: LessonSource, path: str) -> Any:
    if (value := value_at(source, path)) is None:
        raise Refusal("That part of the lesson is no longer here. Nothing was changed.")
    return value
