"""What every kind of step has in common."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from fishlab.content.files import convert
from fishlab.content.glossary import Term
from fishlab.content.lessons import Lesson, StepPlan
from fishlab.content.notebooks import PICTURE
from fishlab.content.quizzes import Choice
from fishlab.engine.edition import Data
from fishlab.game.match import Match
from fishlab.learning.fewer_choices import left_out
from fishlab.learning.progress import UNANSWERED, Answers, Progress
from fishlab.learning.supported_work import in_force, note_use, used_in
from fishlab.learning.supports import FEWER_CHOICES
from fishlab.learning.wording import take_wording
from fishlab.refusal import Refusal

S = TypeVar("S", bound="Step")
# By kind, so that a step can name a later one.
_TITLES: dict[str, str] = {}


class NoSettings(Data, frozen=True):
    pass


class Step:
    """One student's go at one step. A kind is a subclass, shown by the template of its name."""

    kind: ClassVar[str]
    usual_title: ClassVar[str]
    # On the button that leads to it.
    lead_in: ClassVar[str] = "On to the next step"
    # The fields of its table in a plan.
    Settings: ClassVar[type[Data]] = NoSettings
    # Which of a plan's `diagram`, `graph` and `ask` it uses.
    takes: ClassVar[tuple[str, ...]] = ()
    # Whether a teacher scores what is written in it.
    is_graded: ClassVar[bool] = True
    # Whether its answers are fixed once it is done.
    locks: ClassVar[bool] = True
    lowest_choice: ClassVar[int] = 0
    # What a student is told on leaving a choice unmade. Without it, they may.
    if_unanswered: ClassVar[str | None] = None
    # How much each of its writing boxes holds.
    box_size: ClassVar[int] = 300
    settings: Any

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _TITLES[cls.kind] = cls.usual_title

    def __init__(
        self, plan: StepPlan, lesson: Lesson, progress: Progress, earlier: Sequence["Step"]
    ) -> None:
        self.id, self.progress, self._earlier = plan.id, progress, tuple(earlier)
        self.word_as(plan, lesson)
        blank = Answers([UNANSWERED] * len(self.choice_counts), [""] * len(self.boxes))
        self.answers = progress.answers.get(self.id, blank)

    def word_as(self, plan: StepPlan, lesson: Lesson) -> None:
        """Once it has been made, only for a lesson that differs in nothing but its words."""
        self.title, self.plan, self.lesson = plan.title or self.usual_title, plan, lesson
        self.settings = convert(plan.settings, self.Settings, lesson.id, f"step {self.number}")
        vars(self).pop("terms", None)

    @property
    def choice_counts(self) -> list[int]:
        """How many choices each of its questions has."""
        return []

    @property
    def checked(self) -> list[Sequence[Choice]]:
        """The choices of each question that has a fixed key. Those questions come first."""
        return [reading.choices for reading in self.plan.ask]

    @property
    def boxes(self) -> Sequence[str]:
        """What each of its writing boxes is for."""
        return ()

    @property
    def heading(self) -> str:
        """Above the class's writing, on the dashboard."""
        return self.title

    @property
    def game_shown(self) -> tuple[Match, int] | None:
        """A game and the student's seat in it, for a step that shows its charts."""
        return None

    @cached_property
    def terms(self) -> list[Term]:
        """The glossary's, in the prose that leads up to it."""
        prose = " ".join(self.lesson.notebook.prose.get(self.id, ()))
        return self.lesson.glossary.terms_in(PICTURE.sub("", prose))

    def misplaced(self) -> str | None:
        """Why it cannot stand at this place in the list."""
        return None

    def named(self, fits: Callable[[StepPlan], bool], otherwise: str) -> str:
        """For `misplaced`: the title of the lesson's first step that fits, in quotes."""
        titles = (one.title or _TITLES.get(one.kind) for one in self.lesson.step_plans if fits(one))
        return next((f"“{title}”" for title in titles), otherwise)

    @property
    def the_game(self) -> str:
        return self.named(lambda step: step.kind == "play", "a game")

    def lacking(self) -> str | None:
        """What the student must do before going on."""
        return self.if_unanswered if UNANSWERED in self.answers.choices else None

    def come_to(self) -> None:
        """Called when the student goes on to it from the step before."""

    def is_possible(self) -> bool:
        """A checksum stops accidents. This stops a made-up code from breaking the page."""
        choices, counts = self.answers.choices, self.choice_counts
        return (
            (len(choices), len(self.answers.written)) == (len(counts), len(self.boxes))
            and all(
                choice == UNANSWERED or self.lowest_choice <= choice < count
                for choice, count in zip(choices, counts, strict=True)
            )
            and not (self.is_done and self.locks and self.lacking())
        )

    @property
    def number(self) -> int:
        return len(self._earlier) + 1

    @property
    def is_done(self) -> bool:
        return self.number <= self.progress.steps_done

    @property
    def is_open(self) -> bool:
        return self.number <= self.progress.steps_done + 1

    def earlier(self, kind: type[S]) -> list[S]:
        """The steps of that kind before this one, the nearest first."""
        return [step for step in reversed(self._earlier) if isinstance(step, kind)]

    def answer(self, question: int, choice: int) -> None:
        counts = dict(enumerate(self.choice_counts))
        if not (question in counts and self.lowest_choice <= choice < counts[question]):
            raise Refusal(f"Question {question + 1} of “{self.title}” has no such choice.")
        self.editing()
        self.answers.choices[question] = choice
        if self._left_out(question):
            self.use(FEWER_CHOICES)

    def offered(self, question: int) -> list[tuple[int, str]]:
        """The choices on show, each with its true place. One that they chose stays."""
        hidden = set(self._left_out(question)) - {self.answers.choices[question]}
        return [(n, text) for n, text in enumerate(self._choices_of(question)) if n not in hidden]

    def _choices_of(self, question: int) -> list[str]:
        return [one.text for one in self.checked[question]]

    def _left_out(self, question: int) -> list[int]:
        has_fewer = self.has(FEWER_CHOICES) and question < len(self.checked)
        return left_out(self.checked[question], question) if has_fewer else []

    def has(self, support: str) -> bool:
        return support in in_force(self.progress)

    def use(self, support: str) -> None:
        """Records that it was in force for a change to the answers, if it was."""
        if self.has(support):
            note_use(self.progress, support, self.number)

    @property
    def supports_used(self) -> list[str]:
        return used_in(self.progress, self.number)

    def wrote(self) -> None:
        """Comes after a change to one of its boxes."""

    def editing(self) -> None:
        """Comes before any change to its answers."""
        if not self.is_open:
            raise Refusal("Not open yet.")
        if self.is_done and self.locks:
            raise Refusal("That step is locked.")
        if part := self.plan.part:
            take_wording(self.progress, self.lesson, self.lesson, {part})
        self.progress.edit = self.lesson.edit or self.progress.edit
        self.progress.edits += 1
