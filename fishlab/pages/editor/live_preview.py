"""Keeps the preview at what is being edited, and the form at the step that is being tried."""

from fishlab.content.lessons import Lesson
from fishlab.pages.editor.form import START, Form
from fishlab.pages.editor.preview import Preview
from fishlab.pages.host import Host

# To show these, the preview answers questions or turns on a support.
_STAGED = "explanation", "starters"


class LivePreview(Preview):
    def __init__(self, lesson: Lesson, host: Host, is_paced: bool) -> None:
        super().__init__(lesson, host, is_paced)
        self.lesson_id = lesson.id
        # The last step of each, which differ while a first quiz's explanation is being edited.
        self._forms_step = self._own_step = START
        self._touched = ""

    def keep_up(self, form: Form, lesson: Lesson, is_whole: bool) -> None:
        if self.step_id != self._own_step:
            form.go_to(self.step_id)
            self._forms_step, form.focus = form.step_id, ""
            self._touched = ""
        self.follow(lesson)
        touched = "" if is_whole else form.touched
        before, wanted = (_revealed_by(one) for one in (self._touched, touched))
        leaves_a_staged_screen = before.startswith(_STAGED) and before != wanted
        if form.step_id != self._forms_step or leaves_a_staged_screen:
            self.show(form.step_id)
        if touched != self._touched:
            self.reveal(wanted)
        self._forms_step, self._own_step, self._touched = form.step_id, self.step_id, touched


def _revealed_by(path: str) -> str:
    match path.split("."):
        case ["quiz", "questions", index, *rest] | ["plan", "steps", _, "ask", index, *rest]:
            return f"{'explanation' if rest == ['explanation'] else 'question'}:{index}"
        case ["quiz", "written", index]:
            return f"written:{index}"
        case ["plan", "steps", _, "question"]:
            return "written:0"
        case ["prose", _, "picture", index]:
            return f"picture:{index}"
        case ["prose", _, "note" | "note_title"]:
            return "note"
        case ["plan", "rubric" | "starters" as part, *_]:
            return part
    return ""
