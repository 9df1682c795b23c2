"""A coral reef board game for the classroom. Only the names in `__all__` are public."""

from os import PathLike
from typing import TYPE_CHECKING

from fishlab.charts.figures import figure
from fishlab.game.public import Game
from fishlab.lab.public import experiment, simulate

if TYPE_CHECKING:
    from fishlab.panels.lesson_panel import LessonPanel
    from fishlab.panels.play import PlayPanel
    from fishlab.panels.stage import Panel

__all__ = ["Game", "experiment", "explore", "figure", "lesson", "play", "simulate"]


def play(edition: str | PathLike[str] | None = None, seed: int | None = None) -> "PlayPanel":
    """The game panel. With an edition or a seed it starts at once, against bots."""
    # Imported here so that scripts and simulations never load the widgets.
    from fishlab.panels.play import PlayPanel

    return PlayPanel(edition, seed)


def explore() -> "Panel":
    """The threat explorer."""
    from fishlab.panels.explorer.page import explorer

    return explorer()


def lesson(lesson_id: str) -> "LessonPanel":
    """A lesson's bar of steps. Show it in one cell, and each `.step(name)` in a later one."""
    from fishlab.panels.lesson_panel import open_lesson

    return open_lesson(lesson_id)
