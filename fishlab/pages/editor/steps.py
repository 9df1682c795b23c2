"""Dropping, restoring and moving a lesson's steps, along with what depends on them."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from fishlab.learning.game_lines import LINES
from fishlab.learning.sent.source import LessonSource
from fishlab.pages.editor.game.edits import with_threat
from fishlab.pages.editor.game.rules import game_of
from fishlab.pages.editor.game.sentences import following
from fishlab.pages.editor.tables import Table, kind_of
from fishlab.refusal import Refusal

# The fields by which a step names an earlier one.
_LINKS = "recalls", "reveals"
# Kinds that work the other way around too, but then make little sense.
_QUIZZES = "pre-quiz", "post-quiz"
_IN_ORDER = _QUIZZES, ("play", "explain")


class _Need(NamedTuple):
    """A step cannot work without one of these, by id."""

    any_of: list[str]
    is_later: bool = True


def without_step(source: LessonSource, step_id: str) -> LessonSource:
    """Any step that cannot work without it goes too."""
    steps: list[Table] = source.plan["steps"]
    gone = steps[_place(steps, step_id)]
    if kind_of(gone) == "hand-in":
        raise Refusal("Every lesson ends with this step, so that students can turn in their work.")
    left = [_unlinked(step, gone) for step in steps if step is not gone]
    prose = {place: text for place, text in source.prose.items() if place != step_id}
    source = replace(source, plan=source.plan | {"steps": left}, prose=prose)
    for step in left:
        is_stranded = any(need.any_of == [step_id] for need in _needs(step, steps))
        if is_stranded and any(one["id"] == step["id"] for one in source.plan["steps"]):
            source = without_step(source, step["id"])
    return source


def with_step_back(source: LessonSource, original: LessonSource, step_id: str) -> LessonSource:
    """One of the original's, with its text and any steps that it needs."""
    theirs: list[Table] = original.plan["steps"]
    step = theirs[_place(theirs, step_id)]
    if any(one["id"] == step_id for one in source.plan["steps"]):
        return source
    usual, choice = game_of(source)
    if choice.threats.get(step.get("must_change", "")) == "off":
        source = with_threat(source, step["must_change"], "usual")
    fitted = following(original, usual.edition, game_of(original)[1].rounds, choice.rounds)
    steps = _with(source.plan["steps"], fitted.plan["steps"], step_id)
    added = {one["id"] for one in steps} - {one["id"] for one in source.plan["steps"]}
    prose = source.prose | {place: text for place, text in fitted.prose.items() if place in added}
    plan, pictures = source.plan | {"steps": steps}, original.pictures | source.pictures
    return replace(source, plan=plan, prose=prose, pictures=pictures)


def moved(source: LessonSource, step_id: str, by: int) -> LessonSource:
    """Later, or earlier if `by` is negative, as far as it can go. Turning in stays last."""
    steps: list[Table] = [*source.plan["steps"]]
    step = steps.pop(place := _place(steps, step_id))
    if kind_of(step) == "hand-in":
        return source
    steps.insert(max(0, min(place + by, len(steps) - 1)), step)
    if kind_of(step) in _QUIZZES and _QUIZZES[::-1] in combinations(map(kind_of, steps), 2):
        raise Refusal("The first quiz has to stay before the second one.")
    return replace(source, plan=source.plan | {"steps": steps})


def _place(steps: Sequence[Table], step_id: str) -> int:
    for place, step in enumerate(steps):
        if step["id"] == step_id:
            return place
    raise Refusal("That step is not in this lesson. Nothing was changed.")


def _unlinked(step: Table, gone: Table) -> Table:
    """A step that revealed a drawing's graph goes on showing the graph."""
    kept = {key: one for key, one in step.items() if not (key in _LINKS and one == gone["id"])}
    is_revealed = step.get("reveals") == gone["id"] and "graph" in gone
    return {"graph": gone["graph"]} | kept if is_revealed else kept


def _needs(step: Table, steps: Sequence[Table]) -> list[_Need]:
    def among(*kinds: str) -> list[str]:
        return [one["id"] for one in steps if kind_of(one) in kinds]

    match kind_of(step), step.get("line"):
        case "curves" | "pyramid", _:
            return [_Need(among("play"), is_later=False)]
        case "predict", _:
            return [_Need(among("play"))]
        case "sketch", None:
            revealing = [one["id"] for one in steps if one.get("reveals") == step["id"]]
            return [_Need(revealing + among("explain"))]
        case "sketch", _:
            showing = among(*LINES[step["line"]].shown_in, "explain")
            return [_Need(among("play")), _Need(showing)]
    return []


def _with(steps: list[Table], theirs: list[Table], step_id: str) -> list[Table]:
    step = theirs[_place(theirs, step_id)]
    present = {one["id"] for one in steps} | {step_id}
    steps = [_relinked(one, step, theirs) for one in steps]
    for absent in (one for one in theirs if one["id"] not in present):
        step = _unlinked(step, absent)
    usual_place = _usual_place(steps, theirs, step_id)
    places = sorted(range(len(steps)), key=lambda place: abs(place - usual_place))
    steps = min(([*steps[:n], step, *steps[n:]] for n in places), key=_out_of_order)
    for usual in _needs(step, theirs):
        if usual.any_of and not any(one["id"] in usual.any_of for one in steps):
            steps = _with(steps, theirs, usual.any_of[0])
    return steps


def _relinked(step: Table, back: Table, theirs: list[Table]) -> Table:
    """Undoes `_unlinked`."""
    was = next((one for one in theirs if one["id"] == step["id"]), {})
    links = {key: back["id"] for key in _LINKS if was.get(key) == back["id"]}
    is_lent = "reveals" in links and "graph" not in was
    return {key: one for key, one in step.items() if not (is_lent and key == "graph")} | links


def _usual_place(steps: list[Table], theirs: list[Table], step_id: str) -> int:
    """After the nearest of those that came before it."""
    ids = [step["id"] for step in steps]
    before = [one["id"] for one in theirs[: _place(theirs, step_id)] if one["id"] in ids]
    return ids.index(before[-1]) + 1 if before else 0


def _out_of_order(steps: list[Table]) -> int:
    """How many faults there are in their order."""
    faults = 0
    for place, step in enumerate(steps):
        earlier, later = (
            {one["id"] for one in side} for side in (steps[:place], steps[place + 1 :])
        )
        for need in _needs(step, steps):
            faults += (later if need.is_later else earlier).isdisjoint(need.any_of)
        faults += sum(step.get(key) in later for key in _LINKS)
        faults += sum((kind_of(one), kind_of(step)) in _IN_ORDER for one in steps[place + 1 :])
    return faults
