"""The lesson page: who is working, which step they see, and the code that holds their work."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fishlab.content.files import bounded_text
from fishlab.content.lessons import Lesson, missing_cell
from fishlab.game.match import typed_seed
from fishlab.game.wording import listed
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.lesson_work import LessonWork
from fishlab.learning.newest import Copy, newest
from fishlab.learning.progress import EXPLANATION_PARTS, Progress
from fishlab.panels import markup
from fishlab.panels.addresses import Addresses
from fishlab.panels.lesson_steps import LessonSteps, labels_of
from fishlab.panels.page import MAIN, Arrival, Frame, Handlers, Kept, Page, Uploads
from fishlab.refusal import Refusal


class LessonPage(Page):
    link_keys = ("class", "seed", "rules")

    def __init__(self, lesson: Lesson) -> None:
        self.slot = f"lesson/{lesson.id}"
        self.lesson, self._labels = lesson, labels_of(lesson)
        self.work = self._work = LessonWork(lesson)
        self._arrival = Arrival()
        self._steps: LessonSteps | None = None
        # The work of everyone who has used this browser, by alias.
        self._shelf: dict[str, Progress] = {}
        self._has_had_student = False
        # Who used this tab last, while the visitor is being asked if that is them.
        self._last_here = ""

    def arrive(self, arrival: Arrival) -> None:
        self._arrival = arrival
        self.catch_up(arrival.shelf)
        if arrival.kept:
            progress = code.decode(arrival.kept)
            if arrival.is_return:
                self._sit_down(progress)
            elif progress.alias in self._shelf:
                self._last_here, self._has_had_student = progress.alias, True

    def owner_of(self, kept: str) -> str:
        return code.decode(kept).alias

    def catch_up(self, shelf: Mapping[str, str]) -> bool:
        for stored in shelf.values():
            with suppress(ValueError):
                self._shelve(code.decode(stored))
        if (before := self._steps) is None:
            return False
        progress = before.attempt.progress
        if (newer := self._shelf.get(progress.alias, progress)) == progress:
            return False
        # The step on show stays, unless it is one that the other tab has since locked.
        follows = before.showing == before.attempt.step != "explain"
        steps = self._sit_down(newer)
        steps.showing = steps.showing if follows else before.showing
        return True

    def kept(self) -> Kept | None:
        if self._steps is None:
            return Kept("", owner=None) if self._has_had_student else None
        progress = self._steps.attempt.progress
        return Kept(code.encode(progress), progress.alias)

    def restore(self, kept: str) -> None:
        self._steps = None
        if kept:
            self._sit_down(code.decode(kept))

    def poll(self) -> bool:
        return bool(self._steps and self._steps.poll())

    def uploads(self) -> Uploads:
        return {"file": lambda files: self._paste(bounded_text(files[0][1], files[0][0]))}

    def handlers(self) -> Handlers:
        return {
            **(self._steps.handlers() if self._steps else {}),
            "begin": self._begin,
            "resume": lambda alias: self._resume(self._shelf[alias]),
            "paste": self._paste,
            "leave": self._leave,
        }

    def render(self, part: str) -> Frame:
        steps = self._steps
        if part == MAIN:
            return self._bar(steps) if steps else self._welcome()
        if self._arrival.paged and not (steps and steps.showing == part):
            return Frame(markup.render("lesson/away"))
        if steps and steps.attempt.is_open(part):
            return steps.render(part)
        return Frame(markup.render("lesson/locked", step=part, labels=self._labels))

    def _welcome(self) -> Frame:
        arrival = self._arrival
        html = markup.render(
            "lesson/welcome",
            lesson=self.lesson,
            labels=self._labels,
            earlier=[
                (alias, self.lesson.steps[p.steps_done]) for alias, p in sorted(self._shelf.items())
            ],
            last_here=self._last_here,
            home=arrival.paged and Addresses(arrival.path, arrival.link).page("home"),
        )
        return Frame(html)

    def _code_values(self) -> dict[str, Any]:
        """For whatever offers the student their code."""
        attempt = self._steps and self._steps.attempt
        return {
            "attempt": attempt,
            "code": attempt and code.encode(attempt.progress),
            "unsaved": self._steps and self._steps.is_unsaved,
            "member": None,
            "in_class": False,
        }

    def _bar(self, steps: LessonSteps) -> Frame:
        attempt, values = steps.attempt, self._code_values()
        # In JupyterLab, the later cells may simply not have been run yet.
        lacking = [s for s in attempt.steps if self._arrival.paged and s not in self._arrival.parts]
        html = markup.render(
            "lesson/bar",
            **values,
            labels=self._labels,
            showing=steps.showing,
            missing=[missing_cell(self.lesson, step) for step in lacking],
        )
        return Frame(html, rescue=markup.render("lesson/rescue", **values))

    def _begin(self, _: str) -> None:
        link = self._arrival.link
        try:
            seed, lesson = (
                typed_seed(link.get("seed", "")),
                self.lesson.under(link.get("rules", "")),
            )
        except ValueError as error:
            # Said once, so that a slip in the link does not stop the whole class.
            link.update(seed="", rules="")
            raise Refusal(
                f"{error} Press Start again to play without the link’s seed or rules."
            ) from None
        self._sit_down(blank_progress(lesson, link.get("class", ""), seed))

    def _resume(self, progress: Progress) -> None:
        """An older code never replaces newer work, so it cannot unlock a quiz either."""
        current = self._steps.attempt.progress if self._steps else None
        # Refuses a code from another lesson before it can be mixed with this one's.
        Attempt(self.lesson, progress)
        is_theirs = current is not None and current.alias == progress.alias
        if here := current if is_theirs else self._shelf.get(progress.alias):
            copies = Copy(code.encode(here)), Copy(code.encode(progress))
            progress = code.decode(newest(self._work, *copies).text)
        self._sit_down(progress)
        if current and not is_theirs:
            self._shelve(current)

    def _paste(self, text: str) -> None:
        pasted, before = code.decode(text), self._steps and self._steps.attempt.progress
        self._resume(pasted)
        assert self._steps is not None
        now = self._steps.attempt.progress
        if before and before.alias != now.alias:
            raise Refusal(
                f"You are now {now.alias}. To go back to {before.alias}, choose My code and then"
                " Switch student."
            )
        if now.steps_done > pasted.steps_done:
            raise Refusal("This device has newer work of yours than that code, so it was kept.")
        # Each was worked on after they parted, so which words are the later cannot be known.
        if before and before.steps_done < pasted.steps_done and before.edits > pasted.edits:
            _mention_other_words(before, now, "On this device")
        _mention_other_words(pasted, now, "The later words on this device were kept. In that code")

    def _leave(self, _: str) -> None:
        if self._steps:
            self._shelve(self._steps.attempt.progress)
        self._steps = None

    def _shelve(self, progress: Progress) -> None:
        if 0 <= progress.steps_done < len(self.lesson.steps):
            self._shelf[progress.alias] = progress

    def _sit_down(self, progress: Progress) -> LessonSteps:
        self._steps = LessonSteps(Attempt(self.lesson, progress), self._shelf)
        self._has_had_student, self._last_here = True, ""
        return self._steps


def _mention_other_words(other: Progress, kept: Progress, lead: str) -> None:
    """So that writing which gave way can still be copied."""
    parts = zip(EXPLANATION_PARTS, other.explanation, kept.explanation, strict=True)
    if lost := [f"your {part} was “{old}”" for part, old, new in parts if old not in new]:
        raise Refusal(f"{lead}, {listed(lost)}.")
