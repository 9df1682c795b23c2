"""From every code handed in to one for each attempt, with the people who sent it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Literal

from fishlab.classroom.people import Person, tidy
from fishlab.classroom.records.library import ContentNeededError, Library
from fishlab.classroom.records.store import HandIn, Unread
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.form_code import made_whole
from fishlab.refusal import Refusal

SIMULATED = "Simulated class"
_MOST_SENDERS = 10


@dataclass(frozen=True)
class Student:
    hand_in: HandIn
    attempt: Attempt
    person: Person
    # Everyone with an equal claim to this work, `person` among them.
    senders: tuple[Person, ...] = ()
    # Others who sent it, but who also sent a code of their own.
    also_from: tuple[Person, ...] = ()
    # When it was first handed in, as the form wrote it.
    sent_at: str = ""
    # Whether the teacher has yet to say if this attempt counts, or for whom.
    is_disputed: bool = False
    # Why it is not surely a listed student's, and so gets no grade.
    doubt: str = ""
    # The kept rows of forms in which the senders handed it in, each with its sender.
    form_rows: tuple[tuple[Person, int], ...] = ()

    @property
    def alias(self) -> str:
        return self.hand_in.alias

    @property
    def finished(self) -> bool:
        return self.attempt.is_finished

    @property
    def is_simulated(self) -> bool:
        return is_simulated(self.attempt)

    @property
    def has_written(self) -> bool:
        steps = self.attempt.graded_steps
        return any(text.strip() for step in steps for text in step.answers.written)

    @property
    def has_cut_writing(self) -> bool:
        return self.attempt.progress.characters_cut > 0

    def share_right(self, side: Literal["pre", "post"]) -> Fraction | None:
        """None until that quiz has been submitted."""
        if not ((quiz := self.attempt.quizzes.get(side)) and quiz.is_done):
            return None
        return Fraction(quiz.score, len(quiz.answers.choices))

    def percent(self, side: Literal["pre", "post"]) -> float | None:
        return None if (share := self.share_right(side)) is None else float(100 * share)


def is_simulated(attempt: Attempt) -> bool:
    return attempt.progress.class_label == SIMULATED


def own_class_name(typed: str) -> str:
    if not (name := tidy(typed)) or name.casefold() == SIMULATED.casefold():
        raise Refusal("Give the class a name of its own first, such as Period 3.")
    return name


def attempts(hand_ins: Iterable[HandIn], library: Library) -> tuple[list[Student], list[Unread]]:
    """The latest copy of each, in the order first handed in, and the codes that are damaged."""
    copies: dict[tuple[str, str], list[tuple[HandIn, Attempt]]] = defaultdict(list)
    aliases_from: dict[tuple[str, str], set[str]] = defaultdict(set)
    unread = []
    for hand_in in hand_ins:
        try:
            attempt = library.open(hand_in.code, is_stored=not hand_in.has_waited)
        except ContentNeededError:
            continue
        except Refusal as error:
            unread.append(Unread(hand_in.alias, str(error), hand_in.person))
            continue
        copies[attempt.lesson.id, hand_in.alias].append((hand_in, attempt))
        aliases_from[attempt.lesson.id, identity_of(hand_in.person)].add(hand_in.alias)
    students = []
    for (lesson, _), group in copies.items():
        people = list(dict.fromkeys(one.person for one, _ in group if one.person))[:_MOST_SENDERS]
        people.sort(key=lambda person: not person.email)
        # Someone who also sent a code of their own probably pasted this one by mistake.
        senders = [
            one for one in people if len(aliases_from[lesson, identity_of(one)]) == 1
        ] or people
        others = tuple(one for one in people if one not in senders)
        person, sent_at = next(iter(senders), Person()), group[0][0].sent_at
        rows = tuple(
            (one.person, one.form_row)
            for one, _ in group
            if one.form_row and (one.person in senders or not one.person)
        )
        latest = _latest(group, library)
        students.append(Student(*latest, person, tuple(senders), others, sent_at, form_rows=rows))
    return students, unread


def _latest(copies: list[tuple[HandIn, Attempt]], library: Library) -> tuple[HandIn, Attempt]:
    """What a form's code left off its writing is taken from a downloaded file, if one came."""
    hand_in, attempt = max(copies, key=lambda copy: _standing(copy[1]))
    if attempt.progress.characters_cut and copies[1:]:
        whole = reduce(made_whole, (other.progress for _, other in copies), attempt.progress)
        return hand_in, library.open(code.encode(whole))
    return hand_in, attempt


def _standing(attempt: Attempt) -> tuple[float, int, int]:
    """Two versions of a lesson may have more steps and fewer."""
    progress = attempt.progress
    return attempt.share_done, progress.edits, -progress.characters_cut


def identity_of(person: Person) -> str:
    return (person.email or person.number or person.login or person.name).casefold()
