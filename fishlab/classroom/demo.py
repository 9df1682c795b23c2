"""A simulated class, taken through the same steps as a real one. Its gains are made up."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from fishlab.classroom.students import SIMULATED
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.content.lessons import Lesson
from fishlab.content.quizzes import Question
from fishlab.engine.chance import Stream
from fishlab.game.bots import BOTS
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.games import playable_species
from fishlab.learning.observations import OBSERVATIONS
from fishlab.learning.progress import NOT_SURE, new_alias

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
    lesson, knowledge = attempt.lesson, 15 + luck.below(50)
    questions = lesson.quiz.questions
    first = [q.key if luck.below(100) < knowledge else _guess(q, luck) for q in questions]
    _take_quiz(attempt, "pre-quiz", first, luck, known=3)
    assert lesson.plan.predict is not None
    predictions = OBSERVATIONS[lesson.plan.predict].choices(lesson.edition)
    attempt.answer("predict", 0, luck.below(len(predictions)))
    attempt.finish("predict")
    _play(attempt, luck)
    _read_and_explain(attempt)
    second = []
    for index, (question, earlier) in enumerate(zip(questions, first, strict=True)):
        # Some questions are made harder to shift than others, and a few students slip back.
        learned = luck.below(100) < knowledge + 25 - 18 * (index % 3)
        second.append(
            question.key if learned else earlier if luck.below(8) else _guess(question, luck)
        )
    _take_quiz(attempt, "post-quiz", second, luck, known=len(_NEEDS))
    return attempt


def _guess(question: Question, luck: Stream) -> int:
    wrong = [number for number, choice in enumerate(question.choices) if not choice.right]
    tempting = [*wrong, wrong[0], NOT_SURE]
    return tempting[luck.below(len(tempting))]


def _take_quiz(attempt: Attempt, step: str, choices: list[int], luck: Stream, known: int) -> None:
    for index, choice in enumerate(choices):
        attempt.answer(step, index, choice)
    for index, ideas in enumerate((_NEEDS, _SPECIES)[: len(attempt.lesson.quiz.written)]):
        recalled = {ideas[luck.below(known)]: None for _ in range(known - 1)}
        attempt.write(step, index, ", ".join(recalled))
    attempt.finish(step)


def _play(attempt: Attempt, luck: Stream) -> None:
    species = playable_species(attempt.lesson)
    attempt.start_game(species[luck.below(len(species))], set())
    match = attempt.matches[0]
    while decision := match.state.decision:
        player = BOTS["greedy" if luck.below(8) else "random"]
        match.choose(player.choose(decision, match.state.table, luck).id)
        match.play_bots()
    attempt.record_move()
    attempt.finish("play")


def _read_and_explain(attempt: Attempt) -> None:
    lesson, match, seat = attempt.lesson, attempt.matches[0], attempt.progress.games[0].my_seat
    for index, name in enumerate(lesson.plan.read):
        asked = OBSERVATIONS[name]
        right = asked.choices(lesson.edition).index(asked.answers(match, seat)[0])
        attempt.answer("curves", index, right)
    attempt.finish("curves")
    me, scarce = match.state.table.players[seat], OBSERVATIONS["scarcest-resource"]
    explanation = (
        "Energy limited me more." if me.energy < 3 else "The reef’s stock limited me more.",
        f"I ended with {me.points} points and {me.energy} energy.",
        f"Breeding takes a whole recipe; {scarce.answer_in_words(match, seat).lower()} ran low.",
    )
    for index, text in enumerate(explanation):
        attempt.write("explain", index, text)
    attempt.finish("explain")
