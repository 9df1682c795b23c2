"""Adding the edited lessons that work needs: from a link, file, folder, draft or the address."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from fishlab.classroom.records.edits_in_use import students_in
from fishlab.classroom.results.differences import differences
from fishlab.content.lessons import Lesson
from fishlab.learning.attempt import Attempt
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import lesson_in, token_in
from fishlab.learning.sent.source import lesson_from
from fishlab.pages.actions import File, action, one_of, upload
from fishlab.pages.teacher.selection import Selection
from fishlab.refusal import Refusal
from fishlab.words import listed
from fishlab.words.english import counted


def lessons_in(files: Iterable[File]) -> list[Lesson]:
    return [lesson_from(one) for file in files for one in sources_in(file.content, file.name)]


class EditedLessons:
    differences, students_in = staticmethod(differences), staticmethod(students_in)

    # The edit that the teacher is asked about removing.
    removing = ""
    # With the teacher's content folder.
    problems: Sequence[str] = ()
    # What was last done, and the tab that it is shown on.
    _done = "", ""

    def __init__(
        self, selection: Selection, typed: dict[str, str], changed: Callable[[], None]
    ) -> None:
        """`changed` is called once other work may open than did."""
        self._selection, self._classes = selection, selection.classes
        self._typed, self._changed = typed, changed
        self._kept = selection.classes.store.sent_lessons

    @property
    def done(self) -> str:
        if self._done[1] != self._selection.tab:
            self._done = "", ""
        return self._done[0]

    @property
    def linked(self) -> Lesson | None:
        """The lesson in this page's address, until it is kept."""
        lesson = self._classes.linked
        return lesson if lesson and lesson.edit not in self._classes.sent else None

    def has_namesake(self, lesson: Lesson) -> bool:
        """Whether another version with its title is here, from which it has to be told apart."""
        others = *self._classes.sent.values(), *filter(None, [self.linked])
        return any(
            one.plan.title == lesson.plan.title and one.edit != lesson.edit for one in others
        )

    @property
    def awaited(self) -> list[tuple[str, str, int]]:
        """By lesson and class, how many students wait for another lesson than the linked one."""
        library, linked = self._classes.library, [*filter(None, [self.linked])]
        counts = Counter(
            (library.title_of(progress.lesson), hand_in.class_name)
            for hand_in, progress in self._selection.work.ungraded
            if not (linked and library.sent_for(progress, linked))
        )
        return [(title, name, count) for (title, name), count in sorted(counts.items())]

    @property
    def drafts_awaited(self) -> list[tuple[Lesson, bool]]:
        """Each draft that can grade waiting work, and whether it differs from what was done."""
        classes, linked = self._classes, self.linked
        return [
            (draft, any(use.example.edit != draft.edit for use in uses))
            for draft in classes.drafts
            if not (linked and linked.edit == draft.edit)
            if (uses := classes.edits.would_take(draft, is_waiting=True))
        ]

    @property
    def fit_the_original(self) -> list[str]:
        """The edit of each waiting student whose work our lesson scores rightly."""
        waiting = (one.progress for one in self._selection.work.ungraded)
        return [one.edit for one in waiting if self._classes.library.originals_for(one)]

    @property
    def graded_by_another(self) -> list[Attempt]:
        """Of the group on show, work whose own version is not here, unless the teacher chose."""
        cohort, library = self._selection.cohort, self._classes.library
        return [
            attempt
            for attempt in (one.attempt for one in (cohort.students if cohort else ()))
            if attempt.progress.edit not in ("", attempt.lesson.edit)
            if not library.is_stood_in_for(attempt.progress.edit)
        ]

    def add(self, lessons: Sequence[Lesson]) -> None:
        for lesson in lessons:
            self._kept.keep(lesson)
        titles = listed(dict.fromkeys(f"“{one.plan.title}”" for one in lessons))
        uses = [use for one in lessons for use in self._classes.edits.graded_by(one)]
        if uses:
            self._selection.look_at(next(one for one in lessons if one.edit == uses[0].graded_as))
            said = f"It grades the work of {counted(students_in(uses), 'student')}."
        elif any(map(self._classes.edits.could_take, lessons)):
            said = "Your students used another version. To use this one, look under Edited lessons."
        else:
            said = "No work that is here so far was done in it."
        self._say(f"Your edited lesson {titles} is added. {said}")

    def _say(self, done: str) -> None:
        self._done, self.problems, self.removing = (done, self._selection.tab), [], ""
        self._changed()

    @action("paste-lesson")
    def _paste(self, text: str) -> None:
        if not text.strip():
            raise Refusal("Paste the lesson’s link into the box first.")
        self.add([lesson_in(token_in(text))])

    @upload("lesson")
    def _open_file(self, files: list[File]) -> None:
        self.add(lessons_in(files))

    @action("add-linked-lesson")
    def _add_linked(self) -> None:
        if lesson := self.linked:
            self.add([lesson])

    @action("add-draft")
    def _add_draft(self, edit: str) -> None:
        drafts = {one.edit: one for one in self._classes.drafts}
        self.add([drafts[one_of(drafts, edit)]])

    @action("ignore-linked-lesson")
    def _ignore_linked(self) -> None:
        self._classes.linked = None

    @action("use-content")
    def _use_content(self) -> None:
        before = len(self._selection.work.ungraded)
        # Windows puts quotes around a path that is copied from Explorer.
        problems = self._classes.add_folder(Path(self._typed["content"].strip(" \"'")).expanduser())
        opened = before - len(self._selection.work.ungraded)
        self._say(f"That folder has the lesson for {counted(opened, 'more student')}.")
        self.problems = problems

    @action("grade-as-original")
    def _grade_as_original(self) -> None:
        for edit in (edits := self.fit_the_original):
            self._kept.choose(edit, "")
        self._say(f"The original lesson now grades the work of {counted(len(edits), 'student')}.")

    @action("accept-version")
    def _accept_version(self) -> None:
        for attempt in self.graded_by_another:
            self._kept.choose(attempt.progress.edit, attempt.lesson.edit)

    @action("grade-as")
    def _grade_as(self, graded_as: str, edit: str) -> None:
        if graded_as not in self._classes.sent:
            raise Refusal("That lesson is no longer here. Nothing was changed.")
        self._kept.choose(edit, graded_as)
        self._say("That work now has this version’s rubric. The scores that you gave are kept.")

    @action("ask-to-remove-lesson")
    def _ask_to_remove(self, edit: str) -> None:
        self.removing = edit

    @action("remove-lesson")
    def _remove(self, edit: str) -> None:
        self._kept.remove(edit)
        self._say("The lesson is removed. Students’ work and your scores are kept.")
