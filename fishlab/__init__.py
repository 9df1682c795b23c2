"""A coral reef board game for the classroom. Only the names in `__all__` are public."""

from os import PathLike
from typing import TYPE_CHECKING

from fishlab.charts.figures import figure
from fishlab.lab.public import experiment, simulate
from fishlab.lab.public_reefs import real_reefs, reef_equilibria, reef_model
from fishlab.pages.still.public import Game

if TYPE_CHECKING:
    import pandas as pd

    from fishlab.panels.explorer import ExplorerPanel
    from fishlab.panels.game import PlayPanel
    from fishlab.panels.lesson import LessonPanel

__all__ = [
    "Game",
    "experiment",
    "explore",
    "figure",
    "lesson",
    "play",
    "real_reefs",
    "reef_equilibria",
    "reef_model",
    "results",
    "simulate",
]


def play(edition: str | PathLike[str] | Game | None = None, seed: int | None = None) -> "PlayPanel":
    """The game panel. An edition or a seed starts it against bots; a Game is shown as it stands."""
    # Imported here so that scripts and simulations never load the widgets.
    from fishlab.panels.game import PlayPanel

    return PlayPanel(edition, seed)


def explore() -> "ExplorerPanel":
    """The threat explorer."""
    from fishlab.panels.explorer import ExplorerPanel

    return ExplorerPanel()


def lesson(lesson_id: str, *, revision: int | None = None) -> "LessonPanel":
    """A lesson's bar of steps. Show it in one cell, and each `.step(name)` in a later one.

    With no `revision` it is the current one, unless the files beside the notebook name another.
    """
    from fishlab.panels.lesson import open_lesson

    return open_lesson(lesson_id, revision)


def results(
    file: str | PathLike[str],
    *more: str | PathLike[str],
    content: str | PathLike[str] | None = None,
) -> "pd.DataFrame":
    """A row per student and lesson, from form exports or code files. Rejected rows are warned of.

    `content` is the folder or lesson file that the codes were made with, if any.
    """
    from fishlab.classroom.batch.public import read_results

    return read_results((file, *more), content)
