"""Which lesson is open in the editor, where it came from, and how its draft is kept."""

from collections.abc import Mapping
from urllib.parse import unquote

from fishlab.content.lessons import FIRST_LESSON, Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import lesson_in, token_in, unpack
from fishlab.learning.sent.source import LessonSource, lesson_from, source_of
from fishlab.pages.actions import File, action, upload
from fishlab.pages.editor.drafts import DRAFTS_KEY, Draft, DraftWork
from fishlab.pages.editor.fields import spelled_out
from fishlab.pages.editor.form import Form
from fishlab.pages.editor.mistakes import checked
from fishlab.pages.page import Arrival, Keeper, WorkToStore


class Desk(Keeper):
    storage_key, work = DRAFTS_KEY, DraftWork()

    def __init__(self, catalogue: Catalogue, lesson_id: str) -> None:
        self._catalogue, self._asked_for = catalogue, lesson_id
        self._stored: Mapping[str, str] = {}
        # One from a link or a file, until the teacher has chosen between it and their draft.
        self.offered: Lesson | None = None
        self.is_previewing = self.is_opening = False
        # Anyone can send a link. Its lesson is the teacher's draft only once they have changed it.
        self._from_link: LessonSource | None = None

    @property
    def has_original(self) -> bool:
        return self.form.source.id in self._catalogue.ids()

    @property
    def previewed(self) -> Lesson | None:
        """One that a link asked to preview, in place of the draft."""
        return self.offered if self.is_previewing else None

    @property
    def unedited(self) -> Lesson | None:
        """What students get while the draft has no changes."""
        return None if self.form.draft.is_changed else self._original

    def arrive(self, arrival: Arrival) -> None:
        in_address = unquote(arrival.path.rstrip("/").rpartition("/")[2])
        named = self._asked_for, arrival.link.get("lesson"), in_address
        self._asked_for = next((one for one in named if one in self._catalogue.ids()), FIRST_LESSON)
        self._stored = arrival.stored
        asked_for, _, place = arrival.place.partition("/")
        lesson_id, _, step_id = place.partition("/")
        is_known = lesson_id in self._catalogue.ids() or self._stored.get(lesson_id)
        if arrival.is_return and asked_for == self._asked_for and is_known:
            self._open(lesson_id)
            self.form.go_to(step_id)
        else:
            self._open(self._asked_for)
            self.follow(arrival.link)

    def follow(self, link: Mapping[str, str]) -> None:
        if link.get("edit"):
            self.offered = lesson_in(link["edit"])
        elif link.get("preview"):
            self.offered = self._catalogue.lesson(self._asked_for)
        self._preview(bool(link.get("preview")))

    def _open(self, lesson_id: str) -> None:
        """A teacher's own lesson that is not on this host has only its draft."""
        is_here = lesson_id in self._catalogue.ids()
        self._original = self._catalogue.lesson(lesson_id) if is_here else None
        original = self._original and source_of(self._original)
        self.form = Form(Draft(original or LessonSource(lesson_id, 0, {"steps": []})))
        self.catch_up(self._stored)

    def _consider(self, offered: Lesson) -> None:
        """A draft gives way only when the teacher says so."""
        if offered.id != self.form.source.id:
            self._open(offered.id)
        draft = self.form.draft
        drafted = checked(draft.source).lesson if draft.is_changed else None
        self.offered = offered
        if not draft.is_changed:
            self._take_offered()
        elif drafted and source_of(drafted) == source_of(offered):
            self.offered = None

    def catch_up(self, stored: Mapping[str, str]) -> bool:
        self._stored = stored
        return self.form.draft.catch_up(stored, self.form.step_id)

    def to_store(self) -> WorkToStore | None:
        if self.form.source is self._from_link:
            return WorkToStore("", owner=None)
        self._from_link = None
        if self.offered:
            return self.form.draft.to_store()
        return self.form.draft.to_store() or WorkToStore("", owner=None)

    def restore(self, text: str) -> None:
        self.form.change(spelled_out(unpack(text)) if text else self.form.draft.original)

    def owner_of(self, text: str) -> str:
        return unpack(text).id

    def place(self) -> str:
        """With none, a reload opens the link again."""
        if self.offered or self._from_link:
            return ""
        return f"{self._asked_for}/{self.form.source.id}/{self.form.step_id}"

    @action("edit-preview")
    def _preview(self, is_on: bool) -> None:
        self.is_previewing = is_on
        if self.offered and not is_on:
            had_draft = self._stored.get(self.offered.id)
            self._consider(self.offered)
            is_new = self.form.draft.is_changed and not had_draft
            self._from_link = self.form.source if is_new else None

    @action("edit-take-offered")
    def _take_offered(self) -> None:
        if offered := self.offered:
            self.form.change(spelled_out(source_of(offered)))
        self.offered = None

    @action("edit-keep-draft")
    def _keep_draft(self) -> None:
        self.offered = None

    @action("edit-opening")
    def _ask_what_to_open(self, is_opening: bool = False) -> None:
        self.is_opening = is_opening

    @action("edit-open-link")
    def _open_link(self, pasted: str) -> None:
        self._consider(lesson_in(token_in(pasted)))
        self.is_opening = False

    @upload("lesson")
    def _open_file(self, files: list[File]) -> None:
        """Of several lessons in it, the one that is open here."""
        sources = sources_in(files[0].content, files[0].name)
        self._consider(lesson_from(max(sources, key=lambda one: one.id == self.form.source.id)))
        self.is_opening = False

    @action("edit-undo")
    def _undo(self) -> None:
        self.form.return_to(self.form.draft.undo())

    @action("edit-redo")
    def _redo(self) -> None:
        self.form.return_to(self.form.draft.redo())

    @action("edit-start-over")
    def _start_over(self) -> None:
        if self.has_original:
            self.form.change(self.form.draft.original)
