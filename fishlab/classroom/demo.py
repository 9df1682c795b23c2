"""A simulated class, taken through the same steps as a real one. Its gains are made up."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from fishlab.classroom.records.students import SIMULATED
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.content.lessons import Lesson
from fishlab.content.quizzes import Question
from fishlab.engine.chance import Stream
from fishlab.game.food_web.limits import limits_of
from fishlab.game.match import Match
from fishlab.game.telling import seat_names
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.progress import NOT_SURE, new_alias
from fishlab.learning.sample_work import answer_at_random, fill_in
from fishlab.learning.steps.explain import Explain
from fishlab.learning.steps.look import Look
from fishlab.learning.steps.quizzes import PostQuiz, PreQuiz

_START = datetime(2026, 1, 12, 10, 45)
_NEEDS = ("water", "fish", "sunlight", "clear water", "warm water, not hot", "algae", "grazers")
_SPECIES = ("clownfish", "sharks", "coral", "parrotfish", "manta rays", "blennies", "cardinalfish")

_GUESSES = (
    "The fish ate the coral, so they starved.",
    "People caught too many of them.",
    "Whatever killed the coral killed the fish too.",
    "They had nowhere to hide.",
    "Maybe they swam to a better reef.",
)


def demo_export(lesson: Lesson, students: int, seed: int) -> str:
    """As Google Forms would save it."""
    rows = [
        [
            f"{_START + timedelta(seconds=7 * number):%Y/%m/%d %I:%M:%S %p} GMT",
            f"student{number:02}@example.org",
            code.encode(attempt.progress),
        ]
        for number, attempt in enumerate(demo_attempts(lesson, students, seed), 1)
    ]
    return spreadsheet_csv([["Timestamp", "Email Address", "Progress code"], *rows])


def demo_attempts(lesson: Lesson, students: int, seed: int) -> Iterator[Attempt]:
    for number in range(students):
        luck = Stream.named(seed, f"student {number}")
        progress = blank_progress(lesson, SIMULATED, luck.below(1_000_000))
        progress.alias = new_alias(luck.below)
        yield _taken(Attempt(lesson, progress), luck)


def _taken(attempt: Attempt, luck: Stream) -> Attempt:
    knowledge = 15 + luck.below(50)
    while not attempt.is_finished:
        match step := attempt.step:
            case PreQuiz():
                questions = attempt.lesson.quiz.questions
                first = [
                    q.key if luck.below(100) < knowledge else _guess(q, luck) for q in questions
                ]
                _take_quiz(attempt, first, luck, known=3)
            case PostQuiz(before=PreQuiz(answers=earlier)):
                second = _second_thoughts(attempt.lesson, earlier.choices, knowledge, luck)
                _take_quiz(attempt, second, luck, known=len(_NEEDS))
            case Look(boxes=[_]):
                attempt.write(step, 0, _GUESSES[luck.below(len(_GUESSES))])
                answer_at_random(step, luck)
            case Explain(game_shown=(match, seat)) if match.edition.part("web"):
                _explain(attempt, step, match, seat, luck)
            case _:
                fill_in(attempt, step, luck)
        attempt.finish(step)
    return attempt


def _second_thoughts(lesson: Lesson, first: list[int], knowledge: int, luck: Stream) -> list[int]:
    second = []
    for index, (question, earlier) in enumerate(zip(lesson.quiz.questions, first, strict=True)):
        # Some questions are made harder to shift than others, and a few students slip back.
        learned = luck.below(100) < knowledge + 25 - 18 * (index % 3)
        second.append(
            question.key if learned else earlier if luck.below(8) else _guess(question, luck)
        )
    return second


def _guess(question: Question, luck: Stream) -> int:
    wrong = [number for number, choice in enumerate(question.choices) if not choice.right]
    tempting = [*wrong, wrong[0], NOT_SURE]
    return tempting[luck.below(len(tempting))]


def _take_quiz(attempt: Attempt, choices: list[int], luck: Stream, known: int) -> None:
    step = attempt.step
    for index, choice in enumerate(choices):
        step.answer(index, choice)
    for index, ideas in enumerate((_NEEDS, _SPECIES)[: len(step.boxes)]):
        recalled = {ideas[luck.below(known)]: None for _ in range(known - 1)}
        attempt.write(step, index, ", ".join(recalled))


def _explain(attempt: Attempt, step: Explain, match: Match, seat: int, luck: Stream) -> None:
    """About lesson 1, and weak or strong by turns, so that there is something to mark."""
    history = match.history()
    limits = [limits_of(history, one) for one in range(len(match.seating))]
    # The lesson asks about the fish, so a shark writes about one of them.
    fish = seat if limits[seat].food else next(n for n, one in enumerate(limits) if one.food)
    curve, shelter, food = limits[fish]
    name = seat_names(match.state.table)[fish].lower()
    fall = min(range(1, len(shelter)), key=lambda number: shelter[number] - shelter[number - 1])
    peak = max(curve[:fall])
    claims = (
        "The fish ran out of food.",
        "Shelter stopped the fish from increasing, and they fell when starfish ate the coral.",
    )
    evidence = (
        f"The {name} line went up and then it stopped.",
        f"The {name} population began at {curve[0]} and reached {peak} in round"
        f" {curve.index(peak)}. In round {fall}, its shelter went from {shelter[fall - 1]} to"
        f" {shelter[fall]}, and there were {curve[fall]} fish. There was food for {food[fall]}.",
    )
    reasoning = (
        "Fish need things to live, and they ran out.",
        "Fish shelter in coral, so a reef can hold only as many as it has hiding places. That is"
        " its carrying capacity. Less coral means a lower limit, however much food there is.",
    )
    for box, versions in enumerate((claims, evidence, reasoning)):
        attempt.write(step, box, versions[luck.below(3) > 0])
    if (graph := f"limits-{fish + 1}") in attempt.lesson.plan.charts:
        step.attach(graph)
