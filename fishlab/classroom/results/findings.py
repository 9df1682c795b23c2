"""What a cohort's answers show: by item, by goal and by misconception.

Every comparison of before with after uses only the students who submitted both quizzes.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from fishlab.classroom.results import statistics
from fishlab.classroom.results.cohorts import Cohort
from fishlab.content.graphs import Graph
from fishlab.content.quizzes import GOAL_NAMES, Question

# Below this, discrimination and KR-20 swing too widely to be of use.
STUDENTS_FOR_ITEM_ANALYSIS = 100


@dataclass
class Item:
    number: int
    question: Question
    # How many students went from each choice to each choice.
    moves: Counter[tuple[int, int]]
    discrimination: float | None

    def chose(self, choice: int) -> tuple[int, int]:
        """How many, before and after."""
        before = sum(count for (pre, _), count in self.moves.items() if pre == choice)
        return before, sum(count for (_, post), count in self.moves.items() if post == choice)

    @property
    def percent_right(self) -> tuple[float, float]:
        before, after = self.chose(self.question.key)
        return 100 * before / self.moves.total(), 100 * after / self.moves.total()


@dataclass
class GoalScores:
    name: str
    items: int
    pre: float
    post: float


@dataclass
class Misconception:
    text: str
    before: int
    after: int
    ask_next: str
    # That of the question which it comes from.
    graph: Graph | None


class Findings:
    def __init__(self, cohort: Cohort) -> None:
        self.cohort = cohort
        matched, questions = cohort.matched, cohort.lesson.quiz.questions
        self.pairs = [(s.percent("pre") or 0, s.percent("post") or 0) for s in matched]
        self._answers = [
            list(zip(*(quiz.answers.choices for quiz in s.attempt.quizzes.values()), strict=True))
            for s in matched
        ]
        marks = [
            [post == question.key for (_, post), question in zip(row, questions, strict=True)]
            for row in self._answers
        ]
        self.enough_for_items = enough = len(matched) >= STUDENTS_FOR_ITEM_ANALYSIS
        self.kr20 = statistics.kr20(marks) if enough else None
        self.items = [
            Item(
                index + 1,
                question,
                Counter(row[index] for row in self._answers),
                statistics.discrimination(marks, index) if enough else None,
            )
            for index, question in enumerate(questions if matched else ())
        ]

    def goals(self) -> list[GoalScores]:
        shares: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for item in self.items:
            shares[GOAL_NAMES[item.question.goal]].append(item.percent_right)
        return [
            GoalScores(
                name, len(pairs), *(sum(side) / len(pairs) for side in zip(*pairs, strict=True))
            )
            for name, pairs in shares.items()
        ]

    def misconceptions(self, most: int = 3) -> list[Misconception]:
        """Those held by the most students afterwards. A student counts once for each."""
        signs: dict[str, list[tuple[Item, int]]] = defaultdict(list)
        for item in self.items:
            for number, choice in enumerate(item.question.choices):
                if not choice.right:
                    text = (
                        choice.misconception or f"“{choice.text}” answers question {item.number}."
                    )
                    signs[text].append((item, number))
        found: list[Misconception] = []
        for text in sorted(signs, key=lambda text: -self._holders(signs[text], 1))[:most]:
            item, index = max(signs[text], key=lambda place: place[0].chose(place[1])[1])
            ask = item.question.follow_up
            if not ask or any(one.ask_next == ask for one in found):
                wrong = item.question.choices[index].text
                ask = f"{item.question.text} What evidence counts against “{wrong}”?"
            before, after = (self._holders(signs[text], when) for when in (0, 1))
            found.append(Misconception(text, before, after, ask, item.question.graph))
        return [one for one in found if one.after]

    def _holders(self, places: list[tuple[Item, int]], when: int) -> int:
        return sum(
            any(row[item.number - 1][when] == choice for item, choice in places)
            for row in self._answers
        )
