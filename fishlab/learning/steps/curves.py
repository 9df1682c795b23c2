"""Reading the charts of the game just played."""

from dataclasses import dataclass
from itertools import takewhile

from fishlab.content.lessons import Observations
from fishlab.content.quizzes import Choice
from fishlab.engine.edition import Data
from fishlab.game.match import Match
from fishlab.learning.fewer_choices import left_out
from fishlab.learning.observations import observation_of, unanswerable
from fishlab.learning.observations.observation import Observation
from fishlab.learning.progress import UNANSWERED
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.predict import Predict
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step
from fishlab.learning.supports import FEWER_CHOICES


@dataclass
class Compared:
    """What a student said, beside what their game shows."""

    asked: Observation
    said: str
    shown: str
    is_right: bool


class Curves(Step):
    kind, usual_title, lead_in = "curves", "Your graphs", "Look at your graphs"
    if_unanswered = "Answer each question about your graphs first."

    class Settings(Data, frozen=True):
        questions: Observations = ()

    @property
    def asked(self) -> list[Observation]:
        return [observation_of(name, self.lesson.edition) for name in self.settings.questions]

    @property
    def choice_counts(self) -> list[int]:
        return [len(one.choices(self.lesson.edition)) for one in self.asked]

    @property
    def play(self) -> Play:
        return self.earlier(Play)[0]

    @property
    def game_shown(self) -> tuple[Match, int]:
        return self.play.game(self.answers.game_read)

    @property
    def sketches(self) -> list[Sketch]:
        """The lines of the game that were drawn since the last step of this kind."""
        since = takewhile(lambda step: not isinstance(step, Curves), self.earlier(Step))
        return [step for step in since if isinstance(step, Sketch) and step.settings.line][::-1]

    def readings(self) -> list[Compared]:
        return list(map(self._compared, self.asked, self.answers.choices))

    def prediction(self) -> Compared | None:
        made = next(iter(self.play.earlier(Predict)), None)
        return self._compared(made.asked, made.answers.choices[0]) if made else None

    def misplaced(self) -> str | None:
        if not self.earlier(Play):
            return f"{self.the_game} must come before “{self.title}”, which shows its graphs"
        return unanswerable(self.settings.questions, self.lesson.edition)

    def is_possible(self) -> bool:
        read = self.answers.game_read
        return super().is_possible() and (not read or read in self.play.finished_games)

    def come_to(self) -> None:
        self.read_game(self.play.finished_games[-1])

    def read_game(self, index: int) -> None:
        if index in self.play.finished_games and index != self.answers.game_read:
            self.editing()
            self.answers.game_read = index
            self.answers.choices = [UNANSWERED] * len(self.asked)

    def _choices_of(self, question: int) -> list[str]:
        return self.asked[question].choices(self.lesson.edition)

    def _left_out(self, question: int) -> list[int]:
        """The key is whatever their own graph supports."""
        if not self.has(FEWER_CHOICES):
            return []
        fitting = self.asked[question].answers(*self.game_shown)
        keyed = [Choice(text=one, right=one in fitting) for one in self._choices_of(question)]
        return left_out(keyed, question)

    def _compared(self, asked: Observation, chosen: int) -> Compared:
        said, game = asked.choices(self.lesson.edition)[chosen], self.game_shown
        return Compared(asked, said, asked.answer_in_words(*game), said in asked.answers(*game))
