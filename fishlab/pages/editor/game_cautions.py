"""What a teacher should know about the length and threats that they chose."""

from fishlab.learning.sent.source import LessonSource
from fishlab.pages.editor.game_rules import Choice, UsualGame


def cautions(source: LessonSource, choice: Choice, usual: UsualGame, unit: str) -> list[str]:
    if choice == (usual.edition.end.rounds, {}):
        return []
    return ["This lesson’s questions were written for its normal game. Try yours before class."]
