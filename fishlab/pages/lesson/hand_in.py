"""The last step: the button to the teacher's form, and the student's work as a page to print."""

from fishlab.learning.turn_in import filled, site_of
from fishlab.pages.actions import action
from fishlab.pages.lesson.step_view import StepView, Values
from fishlab.pages.page import Frame
from fishlab.refusal import Refusal


class HandInView(StepView):
    _shows_work = False

    @action("own-work")
    def _show_work(self, is_shown: bool) -> None:
        self._shows_work = is_shown

    def render(self, values: Values) -> Frame:
        setting, codes = values["keeper"].form, values["code"]
        try:
            form = setting and (site_of(setting), filled(setting, codes.to_paste))
        except Refusal:
            form = None
        work = None
        if self._shows_work:
            from fishlab.pages.lesson.own_work import OwnWork

            work = OwnWork(self._around.attempt)
        return self._frame(values, {}, form=form, is_form_bad=form is None, work=work)
