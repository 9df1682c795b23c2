"""A student who takes a lesson through its page, without a browser."""

import re
import shutil

from fishlab import paths
from fishlab.content.explorer import threats
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue, lesson_for
from fishlab.pages.host import Host
from fishlab.pages.lesson.page import LessonPage
from harness.visitor import Visitor

UNIT = {lesson.id: lesson for lesson in Catalogue().lessons()}
# The first revisions never change, so tests of the machinery can quote their words and numbers.
LESSONS = {name: Catalogue().lesson(name, 1) for name in UNIT}
FIRST = "what-a-reef-needs"
# How each host shows a lesson: whether it is in its notebook, and whether on a page of its own.
LAYOUTS = {"voila": (True, True), "jupyterlab": (True, False), "one part": (False, True)}


def copy_first_revisions(folder):
    """As `fishlab lessons` would have, while they were current."""
    shutil.copytree(paths.DATA / "superseded/1", folder, dirs_exist_ok=True)
    shutil.copytree(paths.DATA / "editions", folder / "data/editions", dirs_exist_ok=True)
    return folder


class Student(Visitor):
    def __init__(self, lesson=FIRST, folder=None, layout="voila", page=LessonPage, **arrival):
        if isinstance(lesson, str):
            lesson = Catalogue(folder).lesson(lesson) if folder else LESSONS[lesson]
        self.open(lesson, layout, page, arrival)

    def open(self, lesson, layout, page, arrival):
        self.lesson, (in_notebook, paged) = lesson, LAYOUTS[layout]
        parts = lesson.steps if in_notebook else ()
        super().__init__(
            page(lesson, host=Host(shows_cells=in_notebook)), parts, paged=paged, **arrival
        )

    @property
    def progress(self):
        return code.decode(self.kept)

    @property
    def answers(self):
        return self.progress.answers

    def work_until(self, stop):
        if not self.kept:
            self.press("begin")
        lesson = self.lesson = lesson_for(self.progress, self.lesson)
        for step in lesson.step_plans[self.progress.steps_done : lesson.steps.index(stop)]:
            getattr(self, step.kind.replace("-", "_"))(step.id)
            self.press("next", step.id)
            assert not self.notice
        return self

    def quiz(self, step, pick):
        for index, question in enumerate(self.lesson.quiz.questions):
            self.press("answer", f"{step}:{index}:{pick(question)}")
        for index in range(len(self.lesson.quiz.written)):
            self.press("write", f"{step}:{index}", typed=f"My {step} words")

    def pre_quiz(self, step="pre-quiz"):
        self.quiz(step, lambda _: 0)

    def predict(self, step="predict"):
        self.press("answer", f"{step}:0:1")

    def play(self, step="play"):
        self.press("deal", step)
        self.play_on()

    def play_on(self):
        while options := self.options:
            self.press("choose", "end-turn" if "end-turn" in options else options[-1])
            self.take_device()

    def curves(self, step="curves"):
        for first_choice in re.findall(rf'data-value="({step}:\d:0)"', self.html):
            self.press("answer", first_choice)
        self.press("submit", step)

    def experiment(self, step="experiment", family="overfishing"):
        self.press("plan-trial", f"family:{family}")
        self.press("plan-trial", f"species:{[*self.lesson.edition.species][-1]}")
        self.press("run-trial", step)
        self.settle()

    def investigate(self, step="investigate", changed="overfishing", times=1, backdrop=0):
        design = sorted(threats(self.lesson.edition)).index(changed), times, backdrop, 0, 0
        for question, choice in enumerate(design):
            self.press("answer", f"{step}:{question}:{choice}")
        self.press("run-test", step)
        self.settle()

    def model(self, step="model"):
        for fishing in 0.6, 0.2:
            self.press("fishing", typed=fishing)

    def real_reef(self, step="real-reef"):
        self.curves(step)

    def explain(self, step="explain"):
        for index in range(3):
            self.press("write", f"{step}:{index}", typed=f"Part {index}: because")

    def post_quiz(self, step="post-quiz"):
        self.quiz(step, lambda question: question.key)
        self.press("submit", step)
