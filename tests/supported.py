"""Students who came by a link with supports."""

import re

from fishlab.learning.supports import LINK_KEY, as_setting
from harness.student import Student


def link_with(*supports):
    return {LINK_KEY: as_setting(supports)}


def used(student, support):
    """The ids of the steps that it affected."""
    steps = student.page.steps.attempt.steps.values()
    return {step.id for step in steps if support in step.supports_used}


class SupportedStudent(Student):
    """The first choice may not be on offer, so they pick the first that is."""

    def offered(self, step):
        """By question, the places of its choices."""
        found = {}
        for question, place in re.findall(rf'data-value="{step}:(\d+):(\d)"', self.html):
            found.setdefault(question, []).append(int(place))
        return list(found.values())

    def _pick_first(self, step):
        for question, places in enumerate(self.offered(step)):
            self.press("answer", f"{step}:{question}:{places[0]}")

    def pre_quiz(self, step="pre-quiz"):
        self._pick_first(step)

    def look(self, step):
        if f'data-action="write" data-value="{step}:0"' in self.html:
            self.press("write", f"{step}:0", typed="My first idea")
        if self.offered(step):
            self.curves(step)

    def curves(self, step="curves"):
        self._pick_first(step)
        self.press("submit", step)
