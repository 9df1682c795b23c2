"""Versions 1 to 4 of the code name a quiz and a plan by fingerprints, made from their wording.

One is read by finding the text that it was made from. Ours are listed in `data/released.toml`.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fishlab.content.files import parse_toml
from fishlab.content.identity import PARTS, Version
from fishlab.content.lessons import Lesson
from fishlab.content.quizzes import Quiz, Worded
from fishlab.content.shipped import digest, shipped_table
from fishlab.learning.progress import Progress

_SIGN = "[<>≤≥=≠+−±×÷]"
_NUMBER = r"-?\d+(?:[.,]\d+)*"
_NEGATION = r"\b(?:no|not|never|cannot|\w+n['’]t)\b"
_WORD = r"(?P<initial>[^\W\d])(?:[^\W\d]|['’])*"


def upgrade(progress: Progress, known: Sequence[Lesson]) -> None:
    """`known` has the oldest first. A fingerprint that none of them explains stays as it is."""
    for part in PARTS:
        if not (old := getattr(progress, part)).wordings:
            meant = next(_meanings(old.identity.hex(), known), old)
            setattr(progress, part, replace(meant, revision=old.revision))


def _meanings(old: str, known: Sequence[Lesson]) -> Iterator[Version]:
    """The likeliest first, since texts that differ within a word have one fingerprint."""
    yield from (one.quiz_version for one in known if old in one.quiz.known_as)
    if ours := shipped_table("released.toml")["versions"].get(old):
        yield Version(1, bytes.fromhex(ours[0]), (bytes.fromhex(ours[1]),))
    yield from (found[old] for found in map(fingerprints, known) if old in found)


def fingerprints(lesson: Lesson) -> dict[str, Version]:
    """Each that a code from it may hold, with what it stands for. They are kept on the lesson."""
    if "fingerprints" not in (kept := vars(lesson)):
        of_its_quiz = *lesson.quiz.known_as, *of_quiz(lesson.quiz, lesson.quiz)
        found = dict.fromkeys(of_its_quiz, lesson.quiz_version)
        kept["fingerprints"] = found | dict.fromkeys(_of_plan(lesson), lesson.plan_version)
    return dict(kept["fingerprints"])


def of_quiz(quiz: Quiz, first: Quiz) -> tuple[str, ...]:
    """`first` is the same quiz with the texts that its file gives as `was`."""
    asked = [[q.text, [c.text for c in q.choices], q.key] for q in first.questions]
    blind = _by_words([asked, quiz.written])
    worded = [one for question in quiz.questions for one in (question, *question.choices)]
    if any(one.id for one in worded):
        meant = [
            [_meaning(q, was), [*map(_meaning, q.choices, was.choices)], q.key]
            for q, was in zip(quiz.questions, first.questions, strict=True)
        ]
        exact = _exactly([meant, [*map(_outline, quiz.written)]])
    else:
        exact = _with_signs(blind, [*(one.text for one in worded), *quiz.written])
    plotted = [[(a.x, a.y) for a in q.graph.lines] for q in quiz.questions if q.graph]
    return (_exactly([exact, plotted]),) if plotted else (exact, blind)


def _of_plan(lesson: Lesson) -> list[str]:
    plan, ref = lesson.plan, lesson.edition_ref
    game = [[ref.id, ref.revision, ref.text and parse_toml(ref.text, ref.id)], plan.rules]
    if plan.opponents != ("greedy",):
        game.append([*plan.opponents])
    if plan.steps:
        asked = [
            [step.id, step.kind, {name: _setting(one) for name, one in step.settings.items()}]
            for step in lesson.step_plans
        ]
        return [_exactly([_by_words(game), asked])]
    blind = _by_words([*game, plan.predict, plan.read, plan.experiment, plan.explain])
    return [_with_signs(blind, [plan.explain or ""]), blind]


def _meaning(one: Worded, first: Worded) -> list[str | None]:
    return [one.id, (_outline if one.id else _words)(first.text), _signs(one.text)]


def _setting(value: object) -> object:
    return _outline(value) if isinstance(value, str) and " " in value else value


def _words(text: str) -> str:
    return " ".join(re.findall(r"-?\d+|\w+", unicodedata.normalize("NFKC", text)))


def _signs(text: str) -> str:
    return "".join(re.findall(_SIGN, unicodedata.normalize("NFKC", text)))


def _outline(text: str) -> str:
    """Initials, numbers, signs and negations."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    found = re.finditer(f"{_NEGATION}|{_WORD}|{_NUMBER}|{_SIGN}|%", plain)
    return " ".join(one["initial"] or one[0] for one in found)


def _by_words(meaning: object) -> str:
    """The first release's method, which is blind to signs."""
    text = json.dumps(meaning, sort_keys=True, ensure_ascii=False)
    words = _words(unicodedata.normalize("NFKC", text).replace('\\"', '"'))
    return hashlib.sha256(words.encode()).hexdigest()[:8]


def _with_signs(blind: str, texts: list[str]) -> str:
    found = [*map(_signs, texts)]
    return _exactly([blind, found]) if any(found) else blind


def _exactly(meaning: object) -> str:
    found = digest(meaning)[:8]
    return str(shipped_table("released.toml")["fingerprints"].get(found, found))
