"""A student who takes a lesson through its page, without a browser."""

from pathlib import Path

from fishlab.content.lessons import all_lessons, load_lesson
from fishlab.learning import code
from fishlab.panels.lesson import LessonPage
from fishlab.panels.lesson_panel import LessonPanel
from tests.visitor import Visitor

NO_FOLDER = Path("no-such-folder")
LESSONS = {lesson.id: lesson for lesson in all_lessons(NO_FOLDER)}
FIRST = "what-a-reef-needs"


class Student(Visitor):
    def __init__(self, lesson_id=FIRST, folder=NO_FOLDER, paged=True, page=LessonPage, **arrival):
        self.lesson = load_lesson(lesson_id, folder)
        super().__init__(LessonPanel(page(self.lesson)), self.lesson.steps, paged=paged, **arrival)

    @property
    def progress(self):
        return code.decode(self.kept)

    def work_until(self, stop):
        if not self.kept:
            self.press("begin")
        steps = self.lesson.steps
        for step in steps[self.progress.steps_done : steps.index(stop)]:
            getattr(self, step.replace("-", "_"))()
            self.press("next", step)
            assert not self.notice
        return self

    def quiz(self, step, pick):
        for index, question in enumerate(self.lesson.quiz.questions):
            self.press("answer", f"{step}:{index}:{pick(question)}")
        for index in range(len(self.lesson.quiz.written)):
            self.press("write", f"{step}:{index}", typed=f"My {step} words")

    def pre_quiz(self):
        self.quiz("pre-quiz", lambda _: 0)

    def predict(self):
        self.press("answer", "predict:0:1")

    def play(self):
        self.press("deal", "play")
        self.play_on()

    def play_on(self):
        while options := self.options:
            self.press("choose", "end-turn" if "end-turn" in options else options[-1])
            self.take_device()

    def curves(self):
        for index in range(len(self.lesson.plan.read)):
            self.press("answer", f"curves:{index}:0")
        self.press("submit", "curves")

    def experiment(self):
        self.press("plan-trial", "family:overfishing")
        self.press("plan-trial", "species:blacktip-reef-shark")
        self.press("run-trial", "experiment")
        self.settle()

    def explain(self):
        for index in range(3):
            self.press("write", f"explain:{index}", typed=f"Part {index}: because")

    def post_quiz(self):
        self.quiz("post-quiz", lambda question: question.key)
        self.press("submit", "post-quiz")
