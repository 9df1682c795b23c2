"""The sentences of a lesson that speak of its game's rounds and threats."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fishlab.engine.edition import Edition
from fishlab.learning.sent.source import LessonSource, our_source
from fishlab.pages.editor.game.length import moved_rounds, threats_by_round
from fishlab.pages.editor.game.rules import Choice

_NUMBERS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_COUNT = rf"\b(\d{{1,2}}|{'|'.join(_NUMBERS)})"
# "round 10", "rounds 2, 6 and 7" or "rounds 4 to 6"
_ROUNDS = re.compile(
    r"\bround \d{1,2}\b|\brounds \d{1,2}\b(?:(?:,|,? and|,? or| to| through) \d{1,2}\b)*", re.I
)
_LENGTH = re.compile(rf"{_COUNT}(?= rounds\b)", re.I)
_SENTENCE = re.compile(r"\S.*?(?:[.?!](?=\s)|$)", re.M)
_NAMES = {
    "heat": r"heat ?waves?",
    "storms": r"storms?",
    "crown-of-thorns": r"starfish",
    "overfishing": r"overfishing|nets",
    "destructive-fishing": r"blast|cyanide",
    "pollution": r"pollution|runoff",
    "acidification": r"acid\w*",
}
_PLAN_PARTS = {
    "summary": "Summary",
    "starters": "Sentence starters",
    "rubric": "Rubric",
    "comments": "Grading comments",
    "extension": "Extra task",
}
# Of a step's, a criterion's or a question's fields, those that hold sentences for students.
_WORDED = {"question", "ask", "text", "explanation", "choices", "levels"}
_WORDED |= {"claim", "evidence", "reasoning"}


class Doubt(NamedTuple):
    """A sentence that may no longer be true."""

    # A step's id, or else the name of another part of the lesson.
    place: str
    sentence: str


def following(source: LessonSource, usual: Edition, was: int, now: int) -> LessonSource:
    """With the sentences that are surely about the game moved from one length to another."""
    if was == now:
        return source
    ours = {_moved(one, usual, was): _moved(one, usual, now) for one in _our_sentences(source)}
    before, after = moved_rounds(usual, was), moved_rounds(usual, now)
    threats = {before[n]: (after[n], dealt) for n, dealt in threats_by_round(usual).items()}

    def follow(sentence: str) -> str:
        if sentence in ours:
            return ours[sentence]
        named = _rounds_in(sentence)
        if all(n in threats and any(_names(sentence, f) for f in threats[n][1]) for n in named):
            return _renumbered(sentence, {n: threats[n][0] for n in named})
        return sentence

    return _reworded(source, lambda text: _SENTENCE.sub(lambda one: follow(one[0]), text))


def doubts(source: LessonSource, choice: Choice) -> list[Doubt]:
    """Those that name a round past the end, or a threat that is off, or count one that is added."""

    def is_doubtful(sentence: str, has_own_rounds: bool) -> bool:
        rounds = [] if has_own_rounds else _rounds_in(sentence)
        lengths = [] if has_own_rounds else map(_number, _LENGTH.findall(sentence))
        return max(0, 0, *rounds, *lengths) > choice.rounds or any(
            _names(sentence, family)
            and (level == "off" or rounds or re.search(f"{_COUNT} ({_NAMES[family]})", sentence))
            for family, level in choice.threats.items()
        )

    found = (
        Doubt(place, sentence)
        for place, text, has_own_rounds in _shown_texts(source)
        for sentence in _SENTENCE.findall(text)
        if is_doubtful(sentence, has_own_rounds)
    )
    return [*dict.fromkeys(found)]


def _moved(sentence: str, usual: Edition, rounds: int) -> str:
    """One of ours. In those, a scripted threat's round always means that threat."""
    if rounds == usual.end.rounds:
        return sentence
    named, lengths = _rounds_in(sentence), [*map(_number, _LENGTH.findall(sentence))]
    if lengths == [usual.end.rounds] and not named:
        return _LENGTH.sub(str(rounds), sentence)
    if not lengths and set(named) <= threats_by_round(usual).keys():
        return _renumbered(sentence, moved_rounds(usual, rounds))
    return sentence


def _our_sentences(source: LessonSource) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.extend(one for one in _SENTENCE.findall(text) if "round" in one.lower())
        return text

    _reworded(our_source(source.id, source.revision), note)
    return found


def _reworded(source: LessonSource, reword: Callable[[str], str]) -> LessonSource:
    """A quiz asks about games of its own. Only its notes on `play` are about the student's."""
    parts = (name for name in ("steps", *_PLAN_PARTS) if name in source.plan)
    plan = source.plan | {name: _each(source.plan[name], reword) for name in parts}
    prose = {place: _each(text, reword) for place, text in source.prose.items()}
    questions = [
        one | {"play": reword(one["play"])} if "play" in one else one
        for one in source.quiz.get("questions", ())
    ]
    quiz = source.quiz | {"questions": questions} if questions else source.quiz
    return replace(source, plan=plan, prose=prose, quiz=quiz)


def _each(value: Any, reword: Callable[[str], str]) -> Any:
    match value:
        case str():
            return reword(value)
        case list():
            return [_each(one, reword) for one in value]
        # What is asked about a graph is about that graph's rounds.
        case dict() if "graph" not in value:
            return value | {key: _each(value[key], reword) for key in _WORDED & value.keys()}
    return value


def _shown_texts(source: LessonSource) -> Iterator[tuple[str, str, bool]]:
    """Each with its place, and whether it is about a graph with rounds of its own."""
    steps = source.plan.get("steps", ())
    tables = [(step["id"], [source.prose.get(step["id"], []), step]) for step in steps]
    tables += [(name, [source.plan.get(key)]) for key, name in _PLAN_PARTS.items()]
    if any(step.get("kind", step["id"]) in ("pre-quiz", "post-quiz") for step in steps):
        questions = enumerate(source.quiz.get("questions", ()), 1)
        tables += [(f"Quiz question {number}", [one]) for number, one in questions]
        tables += [("Quiz", [source.quiz.get("written")])]
    for place, parts in tables:
        for part in parts:
            has_graph = isinstance(part, dict) and "graph" in part
            yield from ((place, text, has_graph) for text in _texts_in(part))


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts_in([one for key, one in value.items() if key in _WORDED])
    elif isinstance(value, list):
        yield from (text for one in value for text in _texts_in(one))


def _rounds_in(sentence: str) -> list[int]:
    return [int(n) for named in _ROUNDS.findall(sentence) for n in re.findall(r"\d+", named)]


def _renumbered(sentence: str, moved: dict[int, int]) -> str:
    return _ROUNDS.sub(
        lambda one: re.sub(r"\d+", lambda n: str(moved[int(n[0])]), one[0]), sentence
    )


def _number(written: str) -> int:
    return int(written) if written.isdecimal() else _NUMBERS.index(written.casefold()) + 2


def _names(sentence: str, family: str) -> bool:
    return family in _NAMES and bool(re.search(rf"\b({_NAMES[family]})\b", sentence, re.I))
