"""One student taking one lesson: what may be changed at each step, and when a step is done."""

from fishlab.content.explorer import threats
from fishlab.content.lessons import Lesson, Version
from fishlab.game.match import MAX_SEED, Match
from fishlab.game.wording import listed
from fishlab.learning import games
from fishlab.learning.observations import OBSERVATIONS
from fishlab.learning.progress import (
    EXPLANATION_PARTS,
    NOT_SURE,
    UNANSWERED,
    Progress,
    QuizAnswers,
    Trial,
    new_alias,
)
from fishlab.learning.writing import storable
from fishlab.refusal import Refusal

# These keep a code under 2,000 characters. `writing` says how text is counted.
MAX_GAMES = 2
MAX_LABEL_BYTES = 24
_ALL_WRITING = 1050
_LONGEST_ANSWER = 300


def answer_limit(lesson: Lesson) -> int:
    answers = 2 * len(lesson.quiz.written) + len(EXPLANATION_PARTS)
    return min(_LONGEST_ANSWER, _ALL_WRITING // answers)


def blank_progress(lesson: Lesson, class_label: str, seed: int) -> Progress:
    def quiz() -> QuizAnswers:
        return QuizAnswers(
            [UNANSWERED] * len(lesson.quiz.questions), [""] * len(lesson.quiz.written)
        )

    return Progress(
        lesson=lesson.id,
        plan_version=lesson.plan_version,
        quiz_version=lesson.quiz_version,
        class_label=storable(class_label.strip(), MAX_LABEL_BYTES),
        alias=new_alias(),
        seed=seed,
        edits=0,
        steps_done=0,
        pre=quiz(),
        prediction=UNANSWERED,
        games=[],
        readings=[UNANSWERED] * len(lesson.plan.read),
        explanation=[""] * len(EXPLANATION_PARTS),
        post=quiz(),
        trial=None,
        house_rules=lesson.house_rules,
    )


class Attempt:
    """Raises ValueError if the progress is not from this very lesson."""

    def __init__(self, lesson: Lesson, progress: Progress) -> None:
        if progress.lesson != lesson.id:
            other = progress.lesson[:60].replace("-", " ")
            raise Refusal(f"This code is for another lesson, “{other}”. Open that one to use it.")
        _check_version("quiz", progress.quiz_version, lesson.quiz_version)
        _check_version("lesson", progress.plan_version, lesson.plan_version)
        lesson = lesson.under(progress.house_rules)
        self.lesson, self.progress, self.steps = lesson, progress, lesson.steps
        self.matches = [games.unpack(record, lesson) for record in progress.games[:MAX_GAMES]]
        if not self._is_possible():
            raise Refusal("This code has been changed: its answers do not fit the lesson.")

    @property
    def step(self) -> str:
        return self.steps[self.progress.steps_done]

    @property
    def games_allowed(self) -> int:
        """House rules can make a game twice as long in the code."""
        return 1 if self.progress.house_rules else MAX_GAMES

    @property
    def finished_games(self) -> list[int]:
        return [index for index, match in enumerate(self.matches) if not match.state.decision]

    @property
    def unwritten(self) -> list[str]:
        """The parts of the explanation that are empty, as they can be even after that step."""
        parts = zip(EXPLANATION_PARTS, self.progress.explanation, strict=True)
        return [part for part, text in parts if not text.strip()]

    def is_done(self, step: str) -> bool:
        return step in self.steps and self.steps.index(step) < self.progress.steps_done

    def is_open(self, step: str) -> bool:
        return step in self.steps and self.steps.index(step) <= self.progress.steps_done

    def quiz_answers(self, step: str) -> QuizAnswers:
        return {"pre-quiz": self.progress.pre, "post-quiz": self.progress.post}[step]

    def answer(self, step: str, question: int, choice: int) -> None:
        self._editing(step)
        if step == "predict":
            self.progress.prediction = choice
        elif step == "curves":
            self.progress.readings[question] = choice
        else:
            self.quiz_answers(step).choices[question] = choice

    def write(self, step: str, question: int, text: str) -> None:
        # An explanation can be improved at any time; only the answers that are compared lock.
        self._editing(self.step if step == "explain" and self.is_open(step) else step)
        texts = self.progress.explanation if step == "explain" else self.quiz_answers(step).written
        texts[question] = storable(text, answer_limit(self.lesson), texts[question])

    def start_game(self, mine: str, partners: set[str]) -> None:
        seed = (self.progress.seed + len(self.matches)) & MAX_SEED
        match = games.new_match(self.lesson, seed, {mine, *partners})
        match.play_bots()
        self.add_game(match, match.seating.index(mine))

    def add_game(self, match: Match, my_seat: int) -> None:
        unfinished = any(played.state.decision for played in self.matches)
        if not self.is_open("play") or unfinished or len(self.matches) >= self.games_allowed:
            raise Refusal("Another game cannot be started now.")
        self.progress.games.append(games.pack(match, my_seat))
        self.matches.append(match)
        self.progress.edits += 1

    def record_move(self) -> None:
        """Bring the record up to date after the latest match has changed."""
        self.progress.games[-1] = games.pack(self.matches[-1], self.progress.games[-1].my_seat)
        self.progress.edits += 1

    def give_up_game(self) -> None:
        if not (self.matches and self.matches[-1].state.decision):
            raise Refusal("There is no unfinished game to leave.")
        del self.matches[-1], self.progress.games[-1]
        self.progress.edits += 1

    def read_game(self, index: int) -> None:
        if index in self.finished_games and index != self.progress.game_read:
            self._editing("curves")
            self.progress.game_read = index
            self.progress.readings = [UNANSWERED] * len(self.progress.readings)

    def plan_trial(self, family: str, predicted: str) -> None:
        """The prediction is fixed before any result is seen."""
        self._editing("experiment")
        self.progress.trial_plan = self.progress.trial_plan or (family, predicted)

    def record_trial(self, trial: Trial) -> None:
        self._editing("experiment")
        self.progress.trial, self.progress.trial_plan = trial, None

    def finish(self, step: str) -> None:
        if lacking := self._lacking(step):
            raise Refusal(lacking)
        if not self.is_done(step):
            self._editing(step)
            self.progress.steps_done += 1

    def _editing(self, step: str) -> None:
        if step != self.step:
            raise Refusal("That step is locked." if self.is_done(step) else "Not open yet.")
        self.progress.edits += 1

    def _lacking(self, step: str) -> str | None:
        progress = self.progress
        match step:
            case "pre-quiz" | "post-quiz":
                choices = self.quiz_answers(step).choices
                if skipped := [str(n) for n, c in enumerate(choices, 1) if c == UNANSWERED]:
                    return f"Still to answer: question {listed(skipped)}. “Not sure” is fine."
            case "predict" if progress.prediction == UNANSWERED:
                return "Make a prediction first. It is not marked."
            case "play" if not self.matches or self.matches[0].state.decision:
                return "Finish your game first."
            case "curves" if UNANSWERED in progress.readings:
                return "Answer each question about your curves first."
            case "experiment" if not progress.trial:
                return "Run your experiment first."
            case "explain" if self.unwritten:
                return f"Still to write: your {listed(self.unwritten)}."
            case "hand-in":
                return "This is the last step."
        return None

    def _is_possible(self) -> bool:
        """A checksum stops accidents. This stops a made-up code from breaking the page."""
        progress, plan, quiz = self.progress, self.lesson.plan, self.lesson.quiz
        edition, trial = self.lesson.edition, progress.trial
        observed = [
            len(OBSERVATIONS[o].choices(edition)) if o else 0 for o in (plan.predict, *plan.read)
        ]
        asked = [len(question.choices) for question in quiz.questions]
        return (
            _fit([progress.prediction, *progress.readings], observed, UNANSWERED)
            and all(_fit(a.choices, asked, NOT_SURE) for a in (progress.pre, progress.post))
            and len(progress.pre.written) == len(progress.post.written) == len(quiz.written)
            and len(progress.explanation) == len(EXPLANATION_PARTS)
            and len(progress.games) <= MAX_GAMES
            and 0 <= progress.steps_done < len(self.steps)
            and progress.game_read in (0, *self.finished_games)
            and (not trial or self._could_try(trial.family, trial.predicted, *trial.most_changed))
            and (not progress.trial_plan or self._could_try(*progress.trial_plan))
            and not any(
                self._lacking(s) for s in self.steps[: progress.steps_done] if s != "explain"
            )
        )

    def _could_try(self, family: str, *species: str) -> bool:
        edition = self.lesson.edition
        return family in threats(edition) and set(species) <= edition.species.keys()


def _fit(choices: list[int], counts: list[int], lowest: int) -> bool:
    return len(choices) == len(counts) and all(
        lowest <= choice < count for choice, count in zip(choices, counts, strict=True)
    )


def _check_version(part: str, theirs: Version, ours: Version) -> None:
    if theirs.fingerprint != ours.fingerprint:
        which = "a newer" if theirs.revision > ours.revision else "a different"
        raise Refusal(
            f"This code was made with {which} version of the {part}."
            " Open the link that you started from, or ask your teacher."
        )
