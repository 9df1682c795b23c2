"""The steps of a lesson, as one student sees them."""

from collections.abc import Mapping
from typing import Any

from fishlab.charts.curves import CHARTS
from fishlab.classroom.live import Member
from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, answer_limit
from fishlab.learning.observations import OBSERVATIONS
from fishlab.learning.progress import EXPLANATION_PARTS, NOT_SURE, Progress
from fishlab.panels import markup, running
from fishlab.panels.lesson_experiment import LessonExperiment
from fishlab.panels.lesson_game import LessonGame
from fishlab.panels.page import Frame, Handlers
from fishlab.panels.tabletop import trimmed

LABELS = {
    "pre-quiz": "First quiz",
    "predict": "Predict",
    "play": "Play",
    "curves": "Your curves",
    "experiment": "Experiment",
    "explain": "Explain",
    "post-quiz": "Second quiz",
    "hand-in": "Hand in",
}


def labels_of(lesson: Lesson) -> dict[str, str]:
    return {step: LABELS[step] for step in lesson.steps}


class LessonSteps:
    def __init__(self, attempt: Attempt, shelf: Mapping[str, Progress]) -> None:
        self.attempt = attempt
        self.showing = attempt.step
        # On the class server.
        self.member: Member | None = None
        self.answers_revealed = True
        self.is_unsaved = False
        self._game = LessonGame(attempt, shelf)
        self._experiment = LessonExperiment(attempt)

    def poll(self) -> bool:
        return self._experiment.poll() or self._game.poll()

    def handlers(self) -> Handlers:
        return {
            **self._game.handlers(),
            **self._experiment.handlers(),
            "answer": self._answer,
            "write": self._write,
            "submit": self.attempt.finish,
            "next": self._next,
            "go": self._go,
            "read-game": lambda index: self.attempt.read_game(int(index)),
        }

    def render(self, step: str) -> Frame:
        attempt, lesson = self.attempt, self.attempt.lesson
        values: dict[str, Any] = {
            "step": step,
            "labels": labels_of(lesson),
            "current": step == self.showing,
            "attempt": attempt,
            "progress": attempt.progress,
            "lesson": lesson,
            "done": attempt.is_done(step),
            "limit": answer_limit(lesson),
            "not_sure": NOT_SURE,
            "observations": OBSERVATIONS,
            "parts": EXPLANATION_PARTS,
            "member": self.member,
            "revealed": self.answers_revealed,
            "unsaved": self.is_unsaved,
        }
        if step == "play":
            return self._game.render(values)
        if step == "experiment":
            values |= self._experiment.values()
            html, run = markup.render("lesson/experiment", **values), self._experiment.run
            specs = {name: chart.spec for name, chart in values["charts"].items()}
            return Frame(html, specs, poll_ms=running.poll_ms(run))
        specs = {}
        if step in ("curves", "explain") and attempt.matches:
            match = attempt.matches[attempt.progress.game_read]
            history = match.history()
            charts = {name: draw(history, match.edition) for name, draw in CHARTS.items()}
            specs = {name: trimmed(name, chart.spec) for name, chart in charts.items()}
            seat = attempt.progress.games[attempt.progress.game_read].my_seat
            values |= {"match": match, "seat": seat, "charts": charts, "events": history.events}
        if step == "hand-in":
            values["code"] = code.encode(attempt.progress)
        return Frame(markup.render(f"lesson/{step}", **values), specs)

    def _answer(self, value: str) -> None:
        step, question, choice = value.split(":")
        self.attempt.answer(step, int(question), int(choice))

    def _write(self, value: str) -> None:
        step, question, text = value.split(":", 2)
        self.attempt.write(step, int(question), text)

    def _next(self, step: str) -> None:
        self.attempt.finish(step)
        if step == "play" and self.attempt.step == "curves":
            self.attempt.read_game(self.attempt.finished_games[-1])
        self.showing = self.attempt.steps[self.attempt.steps.index(step) + 1]

    def _go(self, step: str) -> None:
        if self.attempt.is_open(step):
            self.showing = step
