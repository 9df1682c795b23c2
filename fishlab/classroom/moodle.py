"""A file for Moodle's grade import, which gives up altogether on one user that it does not know."""

from collections import Counter
from collections.abc import Callable, Sequence

from fishlab.classroom.gradebook import GradeFile, Grading, entries_for
from fishlab.classroom.matching.matches import Match
from fishlab.classroom.people import Person
from fishlab.content.csv_out import inert, inert_row, verbatim_csv

# Moodle's default, for a new grade item and as the highest grade that an import may hold.
_USUAL_MAXIMUM = 100
_NO_GRADE = "-"


def moodle_file(
    lessons: Sequence[tuple[str, Sequence[Match]]], grading: Grading, roster: Sequence[Person]
) -> GradeFile:
    """A column for each title. A blank would remove a grade, so the ungraded get no row."""
    everyone = [match for _, matches in lessons for match in matches]
    heading, key_of, is_checked = _user_field(everyone, roster)
    holders = Counter(key_of(person).casefold() for person in set(roster))
    entries = [entries_for(matches, grading) for _, matches in lessons]
    grades: dict[str, list[str]] = {}
    for column, group in enumerate(entries):
        graded = [
            (entry, key_of((is_checked and entry.match.listed) or entry.match.person))
            for entry in group
            if entry.grade is not None
        ]
        claims = Counter(key.casefold() for _, key in graded)
        for entry, key in graded:
            if not key or inert(key) != key or (is_checked and not holders[key.casefold()]):
                entry.grade, entry.note = (
                    None,
                    f"Moodle needs their {heading.lower()}, from a roster.",
                )
            elif max(holders[key.casefold()], claims[key.casefold()]) > 1:
                entry.grade, entry.note = None, f"Two students have this {heading.lower()}."
            else:
                grades.setdefault(key, [_NO_GRADE] * len(lessons))[column] = f"{entry.grade:g}"
    header = inert_row([heading, *(title for title, _ in lessons)])
    text = verbatim_csv([header, *([key, *row] for key, row in grades.items())])
    has_gaps = any(_NO_GRADE in row for row in grades.values())
    return GradeFile(
        text, entries, _advice(heading, grading.points, is_checked or not grades, has_gaps)
    )


def _user_field(
    matches: Sequence[Match], roster: Sequence[Person]
) -> tuple[str, Callable[[Person], str], bool]:
    """Its name in Moodle, how to get it, and whether it comes from the roster."""
    if not any(one.email for one in roster) and not any(m.student.person.email for m in matches):
        if any(one.login for one in roster):
            return "Username", lambda person: person.login, True
        if any(one.number for one in roster):
            return "ID number", lambda person: person.number, True
    return "Email address", lambda person: person.email, any(one.email for one in roster)


def _advice(heading: str, points: float, is_checked: bool, has_gaps: bool) -> list[str]:
    advice = [f"On import, map the first column to the user’s {heading.lower()}."]
    if points < _USUAL_MAXIMUM:
        advice.append(
            f"These grades are out of {points:g}, but a new Moodle grade item is out of 100."
            f" Set the item’s maximum grade to {points:g} first."
        )
    elif points > _USUAL_MAXIMUM:
        advice.append("Moodle refuses grades over 100 unless your site has raised that limit.")
    if not is_checked:
        advice.append(
            "The addresses are as students typed them, and one that Moodle does not know stops the"
            " whole import. A roster exported from Moodle prevents that."
        )
    if has_gaps:
        advice.append("A dash marks a lesson not graded, and clears any grade already there.")
    return advice
