"""A simulated class, taken through the same steps as a real one. Its gains are made up."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from fishlab.classroom.students import SIMULATED
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.content.lessons import Lesson
from fishlab.content.quizzes import Question
from fishlab.engine.chance import Stream
from fishlab.game.bots import BOTS
from fishlab.game.match import Match
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.games import playable_species
from fishlab.learning.observations import OBSERVATIONS
from fishlab.learning.progress import NOT_SURE, new_alias
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.explain import Explain
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.quizzes import PostQuiz, PreQuiz

_START = datetime(2026, 1, 12, 10, 45)
_NEEDS = ("water", "fish", "sunlight", "clear water", "warm water, not hot", "algae", "grazers")
_SPECIES = ("clownfish", "sharks", "coral", "parrotfish", "manta rays", "blennies", "cardinalfish")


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
            case Play():
                _play(step, luck)
            case Curves():
                _read(step)
            case Explain(game_shown=(match, seat)):
                for box, text in enumerate(_explanation(match, seat)):
                    attempt.write(step, box, text)
            case _:
                for question, count in enumerate(step.choice_counts):
                    step.answer(question, luck.below(count))
                for box in range(len(step.boxes)):
                    attempt.write(step, box, "A made-up answer.")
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


def _play(step: Play, luck: Stream) -> None:
    species = playable_species(step.lesson)
    step.start_game(species[luck.below(len(species))], set())
    match = step.matches[0]
    while decision := match.state.decision:
        player = BOTS["greedy" if luck.below(8) else "random"]
        match.choose(player.choose(decision, match.state.table, luck).id)
        match.play_bots()
    step.record_move()


def _read(step: Curves) -> None:
    for index, asked in enumerate(step.asked):
        right = asked.answers(*step.game_shown)[0]
        step.answer(index, asked.choices(step.lesson.edition).index(right))


def _explanation(match: Match, seat: int) -> tuple[str, ...]:
    me, scarce = match.state.table.players[seat], OBSERVATIONS["scarcest-resource"]
    return (
        "Energy limited me more." if me.energy < 3 else "The reef’s stock limited me more.",
        f"I ended with {me.points} points and {me.energy} energy.",
        f"Breeding takes a whole recipe; {scarce.answer_in_words(match, seat).lower()} ran low.",
    )
