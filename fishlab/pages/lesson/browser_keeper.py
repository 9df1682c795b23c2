"""Work that the browser keeps, and that a student carries elsewhere as a code."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from fishlab.content.lessons import Lesson
from fishlab.content.word_files import text_in
from fishlab.game.match import typed_seed
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.catalogue import lesson_for
from fishlab.learning.form_code import (
    FORM_CHARACTERS,
    made_whole,
    missing_words,
)
from fishlab.learning.lesson_work import LessonWork
from fishlab.learning.newest import Copy, newest
from fishlab.learning.progress import Progress
from fishlab.learning.steps import titles_of
from fishlab.pages.actions import File, action, one_of, upload
from fishlab.pages.lesson.collaborators import LessonKeeper
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.lesson.versions import Choice, Source, Versions
from fishlab.pages.page import Arrival, WorkToStore
from fishlab.refusal import Refusal
from fishlab.words import listed


class BrowserKeeper(LessonKeeper):
    templates, notice = "lesson/browser", "lesson/browser/versions"
    form_characters = FORM_CHARACTERS

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        self.storage_key = f"lesson/{lesson.id}"
        self.work = self._work = LessonWork(lambda progress: lesson_for(progress, self.lesson))
        # That which was begun before the teacher edited the lesson, and so can only be handed in.
        self.stranded: dict[str, Progress] = {}
        self._has_had_student = False
        # Who used this tab last, while the visitor is being asked if that is them.
        self.last_here = ""
        self.is_choosing = True

    def offer(self, lesson: Lesson) -> None:
        known, self.stranded = [*self.on_this_device.values(), *self.stranded.values()], {}
        known += filter(None, [self.progress])
        super().offer(lesson)
        for progress in known:
            self._remember(progress)

    def arrive(self, arrival: Arrival) -> None:
        self.link, self._versions = arrival.link, Versions(arrival.place)
        self.catch_up(arrival.stored)
        if arrival.tab_work:
            progress = code.decode(arrival.tab_work)
            # Back may have led to someone else's link.
            if arrival.is_return and not self.supported_link.is_new_to(progress):
                self._carry_on(progress)
            elif progress.alias in self.on_this_device:
                self.last_here, self._has_had_student = progress.alias, True

    def meet_newcomer(self, arrival: Arrival) -> None:
        self.link = arrival.link
        if self.progress:
            self.last_here = self.progress.alias
            self._leave()

    @property
    def form(self) -> str:
        return self.link.get("form", "")

    def place(self) -> str:
        return self._versions.dump()

    def owner_of(self, text: str) -> str:
        return code.decode(text).alias

    def catch_up(self, stored: Mapping[str, str]) -> bool:
        for text in stored.values():
            with suppress(Refusal):
                self._remember(code.decode(text))
        if (before := self.steps) is None:
            return False
        progress = before.attempt.progress
        newer = self.on_this_device.get(progress.alias, progress)
        if code.encode(newer) == code.encode(progress):
            return False
        # The step on show stays, unless it is one that the other tab has since locked.
        shown = before.showing
        follows = shown is before.attempt.step and (shown.locks or not shown.boxes)
        steps = self._carry_on(newer)
        if not follows:
            steps.go_to(shown.id)
        return True

    def to_store(self) -> WorkToStore | None:
        if not (progress := self.progress):
            return WorkToStore("", owner=None) if self._has_had_student else None
        return WorkToStore(code.encode(progress), progress.alias)

    def choices(self) -> list[Choice]:
        """Between what this device had and what a pasted code had."""
        return self._versions.choices(self.steps.attempt) if self.steps else []

    def titles(self, progress: Progress | None = None) -> list[str]:
        """Of the steps, in the revision that any `progress` was made in."""
        return [*titles_of(lesson_for(progress, self.lesson) if progress else self.lesson).values()]

    @action("begin")
    def _begin(self) -> None:
        link = self.link
        try:
            seed = typed_seed(link.get("seed", ""))
            lesson = self.lesson.under(link.get("rules", ""))
        except Refusal as error:
            # Said once, so that a slip in the link does not stop the whole class.
            link.update(seed="", rules="")
            raise Refusal(
                f"{error} Press Start again to play without the link’s seed or rules."
            ) from None
        self._carry_on(blank_progress(lesson, link.get("class", ""), seed))

    @action("resume")
    def _resume(self, alias: str) -> None:
        self._take_up(self.on_this_device[one_of(self.on_this_device, alias)])

    @upload("file")
    def _open_code_file(self, files: list[File]) -> None:
        self._paste(text_in(*files[0]))

    @action("paste")
    def _paste(self, text: str) -> None:
        given = self._attempt(code.decode(text)).progress
        before, here = self.progress, self._own_copy(given.alias)
        now = self._take_up(given).attempt
        news = []
        if before and before.alias != given.alias:
            news.append(
                f"You are now {given.alias}. To go back to {before.alias}, choose My code and then"
                " Switch student."
            )
        if here:
            news += self._compare(here, given, now)
        if missing := missing_words(now.progress):
            news.append(missing)
        if news:
            raise Refusal(" ".join(news))

    def _compare(self, here: Progress, given: Progress, now: Attempt) -> Iterator[str]:
        """Whatever gave way when they became one is set aside to choose from, or else is named."""
        here, given = made_whole(here, given), made_whole(given, here)
        self._versions.set_aside(self._attempt(here), "device", now)
        self._versions.set_aside(self._attempt(given), "code", now)
        self.is_choosing = True
        if here.steps_done > given.steps_done and not self.choices():
            yield "Your work on this device is newer than that code, so the newer work was kept."
        twice = self._work.done_differently(code.encode(here), code.encode(given))
        if titles := [f"“{step.title}”" for step in now.steps.values() if step.id in twice]:
            yield (
                f"You finished {listed(titles)} differently on two devices."
                " The work that is further along was kept."
            )

    @action("show-versions")
    def _show_versions(self, is_choosing: bool = False) -> None:
        self.is_choosing = is_choosing

    @action("keep-version")
    def _keep_version(self, number: int, source: Source) -> None:
        choices = self.choices()
        self._versions.settle(choices[one_of(range(len(choices)), number)], source)

    @action("leave")
    def _leave(self) -> None:
        if self.progress:
            self._remember(self.progress)
        self.steps = None

    def _take_up(self, progress: Progress) -> LessonSteps:
        """An older code never replaces newer work, so it cannot unlock a quiz either."""
        current = self.progress
        if here := self._own_copy(progress.alias):
            whole = made_whole(here, progress), made_whole(progress, here)
            copies = (Copy(code.encode(one)) for one in whole)
            progress = code.decode(newest(self._work, *copies).text)
        steps = self._carry_on(progress)
        if current and current.alias != progress.alias:
            self._remember(current)
        return steps

    def _own_copy(self, alias: str) -> Progress | None:
        """What this device has of that student's work."""
        current = self.progress
        return current if current and current.alias == alias else self.on_this_device.get(alias)

    def _remember(self, progress: Progress) -> None:
        try:
            steps = lesson_for(progress, self.lesson).steps
        except Refusal:
            # A teacher's own lesson borrows the page of one of ours.
            if progress.lesson == self.lesson.id:
                self.stranded[progress.alias] = progress
            return
        if 0 <= progress.steps_done < len(steps):
            self.on_this_device[progress.alias] = progress

    def _carry_on(self, progress: Progress) -> LessonSteps:
        steps = super()._carry_on(progress)
        self._has_had_student, self.last_here = True, ""
        return steps
