"""What a teacher should know about the length and threats that they chose."""

from typing import NamedTuple

from fishlab.learning.sent.source import LessonSource, our_source
from fishlab.pages.editor.game.rules import THREATS, Choice, UsualGame

# A length, or a threat's level as in "heat off".
Change = int | str


class Measured(NamedTuple):
    """By `benchmarks/edited_games.py`, one change at a time."""

    # What the lesson relies on students finding.
    pattern: str
    # The changes after which that shows in fewer than 9 games of 10, to the nearest one.
    # Each has that number, or what happens instead where chance plays no part.
    weak: dict[Change, int | str]
    unit: str = "rounds"
    # For any change.
    note: str = ""


_UNTRIED = "We tested these changes only one at a time. Try them together in the preview."
_TOO_EASY = "a plan passes with none closed"
_TOO_HARD = "no plan for 8 tons passes, though students can still go on after four tests"
# By lesson and revision.
MEASURED = {
    ("what-a-reef-needs", 3): Measured(
        "the fish level off at their shelter, and then fall with the coral",
        {
            **{3: 0, 4: 0, 5: 0, 6: 5, 7: 5, 8: 8, 9: 7},
            **{"crown-of-thorns off": 0, "crown-of-thorns more": 6},
        },
    ),
    ("four-ways-to-raise-young", 3): Measured(
        "sharks recover slowly, and young that are carried are safer in storms",
        {3: 7, "storms off": 0},
    ),
    ("reef-under-pressure", 3): Measured(
        "both severe heat and repeated heat kill coral, and Care stops neither",
        {6: 0, "heat off": 0, "heat more": 0},
    ),
    ("can-a-reef-come-back", 2): Measured("more fishing leaves less coral", {}),
    ("how-many-sharks", 1): Measured(
        "little energy reaches the sharks, and most of the fish’s becomes heat", {3: 8}
    ),
    ("village-catch", 1): Measured(
        "a plan passes only with some reef closed",
        {
            **dict.fromkeys(range(3, 14), _TOO_EASY),
            "storms off": _TOO_EASY,
            "storms more": _TOO_HARD,
            "overfishing more": _TOO_HARD,
        },
        "years",
        "The graph that students predict, and the quiz, still describe the normal game.",
    ),
}


def cautions(source: LessonSource, usual: UsualGame, choice: Choice) -> list[str]:
    changes: list[Change] = [f"{family} {level}" for family, level in choice.threats.items()]
    if choice.rounds != usual.edition.end.rounds:
        changes.insert(0, choice.rounds)
    if not (changes and (measured := MEASURED.get((source.id, source.revision)))):
        return []
    if usual.rules != our_source(source.id, source.revision).plan["rules"]:
        return []
    if weak := [change for change in changes if change in measured.weak]:
        said = [f"Students should find that {measured.pattern}."]
        said += [_what_happens(measured, change) for change in weak]
    else:
        said = [_UNTRIED] if changes[1:] else []
    return [*filter(None, (*said, measured.note))]


def _what_happens(measured: Measured, change: Change) -> str:
    outcome = measured.weak[change]
    if isinstance(outcome, int):
        share = f"about {outcome} of 10" if outcome else "almost no"
        outcome = f"that happened in {share} simulated games"
    if isinstance(change, str):
        family, level = change.split()
        return f"With {'no' if level == 'off' else 'more'} {THREATS[family].lower()}, {outcome}."
    enough = max(length for length in measured.weak if isinstance(length, int)) + 1
    unit = measured.unit
    return f"With {change} {unit}, {outcome}. The lesson works best with {enough} {unit} or more."
