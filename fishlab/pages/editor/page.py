"""The lesson editor: a lesson's steps, the form for one of them, and what a student would see."""

from markupsafe import Markup

from fishlab.content.files import MAX_ZIP_BYTES
from fishlab.content.quizzes import GOAL_NAMES
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import LessonSource, source_of
from fishlab.learning.sent.writing import file_name, lesson_file
from fishlab.pages import markup
from fishlab.pages.actions import Actions, Download, action, actions_of
from fishlab.pages.editor.desk import Desk
from fishlab.pages.editor.game.pane import GameSettings, uses_game
from fishlab.pages.editor.live_preview import LivePreview
from fishlab.pages.editor.mistakes import Checked, checked
from fishlab.pages.editor.tables import kind_of, title_of
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.page import Arrival, Frame, Page
from fishlab.refusal import Refusal


class EditorPage(Page):
    link_keys = ("lesson", "edit", "preview")
    own_styles, own_script = ("editor/editor", "editor/preview"), "editor/client/editor"
    # A picture is made smaller before it comes, but a lesson file may hold a whole folder.
    max_upload_bytes = MAX_ZIP_BYTES
    keeper: Desk

    def __init__(self, catalogue: Catalogue, host: Host = OUR_SERVER, lesson_id: str = "") -> None:
        self.host, self.keeper = host, Desk(catalogue, lesson_id)
        self._last: tuple[LessonSource, Checked] | None = None
        self._preview: LivePreview | None = None

    def arrive(self, arrival: Arrival) -> None:
        self._is_paced = arrival.is_paced
        self.keeper.arrive(arrival)

    def meet_newcomer(self, arrival: Arrival) -> None:
        self.keeper.follow(arrival.link)

    @property
    def _checked(self) -> Checked:
        source = self.keeper.form.source
        if not self._last or self._last[0] is not source:
            self._last = source, checked(source)
        return self._last[1]

    @property
    def _game(self) -> GameSettings:
        return GameSettings(self.keeper.form.source, self.keeper.form.change)

    def actions(self, part: str) -> Actions:
        desk, students = self.keeper, self._preview.actions() if self._preview else {}
        editing = () if desk.is_previewing else (self, desk.form, self._game)
        return students | actions_of(desk, *editing)

    def poll(self) -> bool:
        return bool(self._preview and self._preview.poll())

    def settle(self) -> None:
        desk = self.keeper
        if not (lesson := desk.previewed or desk.unedited or self._checked.lesson):
            return
        if not (self._preview and self._preview.lesson_id == lesson.id):
            self._preview = LivePreview(lesson, self.host, self._is_paced)
            if desk.previewed:
                self._preview.show(lesson.steps[0])
        if desk.previewed:
            self._preview.follow(lesson)
        else:
            self._preview.keep_up(desk.form, lesson, desk.is_previewing)

    def render(self, part: str) -> Frame:
        desk, form, frame = self.keeper, self.keeper.form, Frame("")
        found = self._checked.but_for_gaps_in(form.fresh)
        if self._preview and (found.lesson or desk.is_previewing):
            frame = self._preview.render(desk.is_previewing)
        html = markup.render(
            "editor/whole-preview" if desk.is_previewing else "editor/page",
            host=self.host,
            desk=desk,
            form=form,
            found=found,
            to_fix={*map(form.step_with, found.mistakes)},
            game=self._game,
            game_step=self._game_step,
            preview=Markup(frame.html),
            share=self._share(),
            goals=GOAL_NAMES.items(),
            kind_of=kind_of,
            title_of=title_of,
        )
        said = frame.announcement if desk.is_previewing else next(iter(found.mistakes.values()), "")
        return Frame(html, frame.charts, said, poll_ms=frame.poll_ms)

    @property
    def _game_step(self) -> str:
        kinds = {name: kind_of(step) for name, step in self.keeper.form.steps.items()}
        using = (name for name, kind in kinds.items() if uses_game(kind))
        return min(using, key=lambda name: kinds[name] != "play", default="")

    def _share(self) -> str:
        """Empty while there is a mistake."""
        if not (previewed := self.keeper.previewed) and self._checked.mistakes:
            return ""
        token = pack(source := source_of(previewed) if previewed else self._finished())
        return self.host.page("prepare", lesson="" if token else source.id, edit=token)

    def _finished(self) -> LessonSource:
        """Without the spaces and the spelled-out defaults of a draft."""
        if self._checked.mistakes or not self._checked.lesson:
            self._go_to_mistake()
            raise Refusal("Fix what is marked first. Your draft is safe.")
        return source_of(self._checked.lesson)

    @action("edit-mistake")
    def _go_to_mistake(self) -> None:
        self.keeper.form.go_to_field(next(iter(self._checked.mistakes), ""))

    @action("edit-download")
    def _download(self) -> Download:
        source = self._finished()
        return Download(file_name(source), lesson_file(source))
