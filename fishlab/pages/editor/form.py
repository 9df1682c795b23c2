"""The step being edited, and all that can be done to a draft from its form."""

from dataclasses import replace
from typing import Any, Literal

from fishlab.content.lessons import MAX_STEPS
from fishlab.content.notebooks import ABOVE
from fishlab.learning.sent.source import LessonSource, our_source
from fishlab.pages.actions import File, Index, action, one_of, upload
from fishlab.pages.editor import fields
from fishlab.pages.editor.drafts import Draft
from fishlab.pages.editor.step_text import StepText, with_picture_added
from fishlab.pages.editor.steps import moved, with_step_back, without_step
from fishlab.pages.editor.tables import Table, kind_of, shape_of, title_of, value_at, with_value
from fishlab.refusal import Refusal

# The page before the first step.
START = ""
_ProsePart = Literal["heading", "text", "note", "note_title"]
_NEW_STEPS: dict[str, Table] = {"look": {"title": "Read"}, "explain": {"question": ""}}


class Form:
    def __init__(self, draft: Draft) -> None:
        self.draft, self._step_id = draft, START
        # The path of the one question that is open,
        self.opened = ""
        # of the field that the keyboard should go to,
        self.focus = ""
        # and of the last that was touched, which the preview shows.
        self.touched = ""
        # That of a question or a row that was just added, whose gaps are not yet mistakes.
        self.fresh = ""
        # The titles of the steps that were just dropped.
        self.just_dropped: list[str] = []

    @property
    def source(self) -> LessonSource:
        return self.draft.source

    @property
    def steps(self) -> dict[str, Table]:
        return {step["id"]: step for step in self.source.plan["steps"]}

    @property
    def step_id(self) -> str:
        return self._step_id if self._step_id in self.steps else START

    @property
    def step_path(self) -> str:
        return f"plan.steps.{[*self.steps].index(self.step_id)}"

    @property
    def place(self) -> str:
        """Of its prose."""
        return self.step_id or ABOVE

    @property
    def text(self) -> StepText:
        return StepText.of(self.source, self.place)

    @property
    def dropped(self) -> dict[str, Table]:
        return {one["id"]: one for one in self._whole.plan["steps"] if one["id"] not in self.steps}

    @property
    def _whole(self) -> LessonSource:
        """The lesson that the draft was begun from, which we may have revised since."""
        source, original = self.source, self.draft.original
        is_current = source.revision == original.revision or not source.revision
        return original if is_current else our_source(source.id, source.revision)

    @property
    def has_room(self) -> bool:
        return len(self.steps) < MAX_STEPS

    def value(self, path: str) -> Any:
        return value_at(self.source, path)

    def listing(self, path: str) -> fields.Listing:
        return fields.LISTS[one_of(fields.LISTS, shape_of(path))]

    def step_with(self, path: str) -> str:
        """The first whose form has that field."""
        kinds = {name: kind_of(step) for name, step in self.steps.items()}
        match path.split("."):
            case ["prose", place, *_]:
                return place if place in kinds else START
            case ["plan", "steps", index, *_]:
                return [*kinds][int(index)]
            case ["quiz", *_]:
                wanted = ["pre-quiz", "post-quiz"]
            case ["plan", "rubric" | "starters" | "comments", *_]:
                wanted = ["explain"]
            case ["plan", "extension"]:
                wanted = ["hand-in"]
            case _:
                wanted = []
        return next((name for name, kind in kinds.items() if kind in wanted), START)

    def has_field(self, path: str) -> bool:
        """Whether a mistake there has a place in some step's form."""
        shape, parts = shape_of(path), ("plan.steps.#", fields.QUESTIONS)
        is_question = path == fields.question_around(path) and not path.startswith("plan.rubric")
        return shape in fields.TEXTS or shape in parts or is_question or path.startswith("prose.")

    def change(self, source: LessonSource, typing_in: str = "") -> None:
        self.draft.change(source, self.step_id, typing_in)

    def go_to_field(self, path: str) -> None:
        self.go_to(self.step_with(path))
        self.draft.count += 1
        self._reach(path)

    def return_to(self, step_id: str) -> None:
        """After Undo or Redo, whose button keeps the keyboard."""
        if step_id != self._step_id:
            self.go_to(step_id)
        self.fresh, self.just_dropped = "", []

    def _reach(self, path: str) -> None:
        self.focus = self.touched = path
        self.opened = fields.question_around(path) or self.opened

    @action("edit-step")
    def go_to(self, step_id: str) -> None:
        self._step_id, self.opened, self.touched, self.focus = step_id, "", "", "step"
        self.fresh, self.just_dropped = "", []

    @action("edit-open")
    def _open(self, path: str) -> None:
        self.focus = path + self.listing(path.rpartition(".")[0]).first * (path != self.opened)
        self.opened = self.touched = "" if path == self.opened else path
        self.fresh = ""

    @action("edit-type")
    def _type(self, path: str, text: str) -> None:
        self.change(fields.with_text(self.source, path, text), path)
        self.touched = path

    @action("edit-key")
    def _mark_right(self, path: str, choice: Index) -> None:
        self.change(fields.with_key(self.source, path, choice))

    @action("edit-add")
    def _add(self, path: str) -> None:
        source, new = fields.with_item_added(self.source, path)
        self.change(source)
        self._reach(new)
        if fields.question_around(new) != fields.question_around(path) or not self.fresh:
            self.fresh = new.removesuffix(self.listing(path).first)

    @action("edit-remove")
    def _remove(self, path: str) -> None:
        self.change(fields.without_item(self.source, path))
        self.opened = "" if path == self.opened else self.opened
        self.focus = path.rpartition(".")[0]

    @action("edit-move")
    def _move(self, path: str, by: Literal[-1, 1]) -> None:
        source, new = fields.with_item_moved(self.source, path, by)
        self.change(source)
        self.opened = self.touched = self.focus = new

    @action("edit-prose")
    def _write(self, place: str, part: _ProsePart, text: Any) -> None:
        self._reword(place, replace(self._text_at(place), **{part: text}), f"prose.{place}.{part}")

    @action("edit-drop-note")
    def _drop_note(self) -> None:
        self._reword(self.place, replace(self.text, note_title=None))
        self.focus = f"prose.{self.place}"

    @upload("picture")
    def _add_picture(self, files: list[File]) -> None:
        self.change(with_picture_added(self.source, self.place, files[0].content))
        self.focus = self.touched = f"prose.{self.place}.picture.{len(self.text.pictures) - 1}"

    @action("edit-describe")
    def _describe(self, place: str, index: int, shows: str) -> None:
        text = self._text_at(place)
        described = text.with_picture(one_of(range(len(text.pictures)), index), shows)
        self._reword(place, described, f"prose.{place}.picture.{index}")

    @action("edit-drop-picture")
    def _drop_picture(self, index: int) -> None:
        text = self.text
        self._reword(self.place, text.with_picture(one_of(range(len(text.pictures)), index), None))
        self.focus = f"prose.{self.place}"

    def _text_at(self, place: str) -> StepText:
        return StepText.of(self.source, one_of([ABOVE, *self.steps], place))

    def _reword(self, place: str, text: StepText, typing_in: str = "") -> None:
        self.change(text.put_in(self.source, place), typing_in)
        self.touched = typing_in

    @action("edit-move-step")
    def _move_step(self, by: Literal[-1, 1]) -> None:
        self.change(moved(self.source, one_of(self.steps, self.step_id), by))
        self.opened, self.focus = "", "step"

    @action("edit-drop-step")
    def _drop_step(self, step_id: str) -> None:
        before = self.steps
        self.change(without_step(self.source, one_of(before, step_id)))
        later = [*before][[*before].index(step_id) :]
        self.go_to(next(one for one in later if one in self.steps))
        self.just_dropped = [title_of(before[one]) for one in before if one not in self.steps]

    @action("edit-restore-step")
    def _restore_step(self, step_id: str) -> None:
        self.change(with_step_back(self.source, self._whole, one_of(self.dropped, step_id)))
        self.go_to(step_id)

    @action("edit-add-step")
    def _add_step(self, kind: Literal["look", "explain"]) -> None:
        """After the one on show, but never last."""
        if not self.has_room:
            raise Refusal(f"A lesson has at most {MAX_STEPS} steps. Drop one first.")
        step, steps = (
            {"id": fields.new_id(), "kind": kind} | _NEW_STEPS[kind],
            [*self.steps.values()],
        )
        steps.insert(place := min([START, *self.steps].index(self.step_id), len(steps) - 1), step)
        self.change(with_value(self.source, "plan.steps", steps))
        self.go_to(step["id"])
        self.focus = (
            f"prose.{step['id']}.heading" if kind == "look" else f"plan.steps.{place}.question"
        )
