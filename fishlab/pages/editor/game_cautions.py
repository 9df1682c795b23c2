"""What a teacher should know about the length and threats that they chose."""

from typing import NamedTuple

from fishlab.learning.sent.source import LessonSource, our_source
from fishlab.pages.editor.game_rules import THREATS, Choice, UsualGame


class Measured(NamedTuple):
    """By `benchmarks/edited_games.py`, one change at a time."""

    # What the lesson relies on students finding.
    pattern: str
    # Each length, and each threat's level, at which that rounds to fewer than 9 times in 10.
    tenths: dict[int | str, int]
    tried_in: str = "simulated games"
    unit: str = "rounds"


# By lesson and revision.
MEASURED = {
    ("what-a-reef-needs", 3): Measured(
        "the fish level off at their shelter, and then fall with the coral",
        {3: 0, 4: 0, 5: 0, 6: 5, 7: 5, 8: 8, 9: 7}
        | {"crown-of-thorns off": 0, "crown-of-thorns more": 6},
    ),
    ("four-ways-to-raise-young", 3): Measured(
        "sharks recover slowly, and young that are carried are safer in storms",
        {3: 7, 4: 8, "storms off": 0},
    ),
    ("reef-under-pressure", 3): Measured(
        "both severe heat and repeated heat kill coral, and Care stops neither",
        {6: 0, "heat off": 0, "heat more": 0},
    ),
    ("can-a-reef-come-back", 2): Measured("more fishing leaves less coral", {}),
    ("how-many-sharks", 1): Measured(
        "little energy reaches the sharks, and most of the fish’s becomes heat", {3: 8}
    ),
}


def cautions(source: LessonSource, usual: UsualGame, choice: Choice) -> list[str]:
    changes: list[int | str] = [f"{family} {level}" for family, level in choice.threats.items()]
    if choice.rounds != usual.edition.end.rounds:
        changes.insert(0, choice.rounds)
    measured = MEASURED.get((source.id, source.revision))
    if not (measured and usual.rules == our_source(source.id, source.revision).plan["rules"]):
        return []
    if weak := [change for change in changes if change in measured.tenths]:
        worst = min(weak, key=measured.tenths.__getitem__)
        relied_on = f"Students should find that {measured.pattern}."
        return [relied_on, _how_often(measured, worst), *_enough(measured, worst)]
    if changes[1:]:
        return ["We tested each of these changes, but not all together. Try them in the preview."]
    return []


def _how_often(measured: Measured, change: int | str) -> str:
    if isinstance(change, int):
        named = f"{change} {measured.unit}"
    else:
        family, level = change.split()
        named = f"{'no' if level == 'off' else 'more'} {THREATS[family].lower()}"
    if not measured.tried_in:
        return f"With {named}, they will not."
    tenths = measured.tenths[change]
    share = f"about {tenths} of 10" if tenths else "almost no"
    return f"With {named}, that happened in {share} {measured.tried_in}."


def _enough(measured: Measured, change: int | str) -> list[str]:
    if not isinstance(change, int):
        return []
    shortest = max(length for length in measured.tenths if isinstance(length, int)) + 1
    return [f"The lesson works best with {shortest} {measured.unit} or more."]
