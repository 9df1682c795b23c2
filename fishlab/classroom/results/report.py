"""A cohort's results in words and figures, the same for the dashboard and the command line."""

from dataclasses import dataclass
from typing import Any

from fishlab.classroom.results import statistics, supported
from fishlab.classroom.results.cohorts import Cohort
from fishlab.classroom.results.findings import STUDENTS_FOR_ITEM_ANALYSIS, Findings, Item
from fishlab.classroom.rounding import formatted, percent
from fishlab.content.shipped import digest
from fishlab.learning.catalogue import is_ours
from fishlab.words.english import counted

NO_CAUSE = (
    "There is no comparison group, and students saw the same questions twice, so these results"
    " cannot show that the lesson caused a change."
)
TOO_FEW, NOT_DEFINED = "too few students", "not defined"


@dataclass
class Figure:
    name: str
    shown: str
    meaning: str


def shown(value: float | None, form: str, enough: bool = True) -> str:
    if value is None:
        return NOT_DEFINED if enough else TOO_FEW
    return formatted(value, form).replace("-", "−")


def title(cohort: Cohort, among: list[Cohort]) -> str:
    """Names the version and the wording only where two cohorts would otherwise look alike."""
    lesson = cohort.lesson
    text = f"{lesson.plan.number}. {lesson.plan.title}" + " (simulated)" * cohort.simulated
    text += f", house rules: {lesson.house_rules}" * bool(lesson.house_rules)
    if sum(one.setting == cohort.setting for one in among) > 1 + len(cohort.apart):
        if is_ours(lesson):
            text += f", as published, revision {lesson.plan.revision}"
        else:
            text += f", edited, version {(lesson.edit or digest(cohort.key))[:4]}"
    elif all(one.attempt.lesson.edit for one in cohort.students):
        text += ", edited"
    if len(cohort.wordings) > 1:
        return f"{text}, {len(cohort.wordings)} wordings together"
    return f"{text}, {_wording_name(cohort)}" if cohort.apart else text


def _wording_name(cohort: Cohort) -> str:
    if is_ours(cohort.lesson):
        return "original wording"
    if not cohort.lesson.steps_as_read:
        edit = cohort.lesson.edit
        return f"wording of version {edit[:4]}" if edit else "latest wording"
    progress = cohort.example.progress
    return f"{'mixed' if progress.is_mixed else 'other'} wording {progress.wording[:4]}"


def about_wording(cohort: Cohort) -> str:
    """Empty unless the class has met several wordings, or the one that it read is not known."""
    said, example = [], ""
    if (count := len(cohort.wordings)) > 1:
        said.append(
            f"These results count {count} wordings of the questions together, so some students"
            " read other words than those shown."
        )
    if cohort.example.progress.is_mixed:
        said.append("The questions were reworded while students in this group were answering them.")
    elif not cohort.example.is_as_read:
        said.append("The wording that this group read is not among these lessons, so is not shown.")
    elif known := [one.lesson for one in cohort.apart if one.example.is_as_read]:
        pairs = zip(known[0].texts, cohort.lesson.texts, strict=True)
        example = next((f", such as “{a}” for “{b}”" for a, b in pairs if a != b), "")
    if others := sum(len(one.students) for one in cohort.apart):
        who = counted(others, "student")
        said.append(f"Results are shown apart for {who} who read other words{example}.")
    return " ".join(said)


class Report(Findings):
    caveat = NO_CAUSE

    def __init__(self, cohort: Cohort) -> None:
        super().__init__(cohort)
        pairs = self.pairs
        self._has_both_quizzes = len(cohort.students[0].attempt.quizzes) == 2
        self.with_cut_writing = [one for one in cohort.students if one.has_cut_writing]
        self.pre = statistics.mean([pre for pre, _ in pairs])
        self.post = statistics.mean([post for _, post in pairs])
        self.change = statistics.mean([post - pre for pre, post in pairs])
        self.interval = statistics.change_interval(pairs)
        self.hake_gain = statistics.hake_gain(pairs)
        self.normalized_change = statistics.normalized_change(pairs)
        self.cohens_d_pooled = statistics.cohens_d_pooled(pairs)

    def who_finished(self) -> str:
        everyone, finished = len(self.cohort.students), len(self.pairs)
        if not self._has_both_quizzes:
            finished = sum(student.finished for student in self.cohort.students)
            return f"{finished} of {counted(everyone, 'student')} finished."
        return f"{finished} of {counted(everyone, 'student')} finished both quizzes."

    def whose_writing_was_cut(self) -> str:
        if not (count := len(self.with_cut_writing)):
            return ""
        return (
            f"The writing of {counted(count, 'student')} was cut short to fit in the code."
            " To have all of it, add the file that each downloaded from the lesson."
        )

    def what_changed(self) -> str:
        if not self._has_both_quizzes:
            return "This lesson does not have a quiz both before and after, so no change is shown."
        if self.pre is None or self.post is None:
            return "Results appear once someone has finished the second quiz."
        text = f"The average score went from {percent(self.pre)} to {percent(self.post)}."
        if self.interval is None:
            return f"{text} There is not enough data to tell a real change from chance."
        low, high = self.interval
        if low <= 0 <= high:
            return f"{text} With this many students, that could be due to chance."
        return f"{text} That {'rise' if low > 0 else 'fall'} is more than chance would explain."

    def which_goals(self) -> str:
        if len(goals := self.goals()) < 2:
            return ""
        best, weakest = max(goals, key=lambda g: g.post - g.pre), min(goals, key=lambda g: g.post)
        rose = f"Scores rose most on “{best.name}”. " if best.post > best.pre else ""
        return rose + f"They are now lowest on “{weakest.name}”." * (weakest.post < 100)

    def discrimination(self, item: Item) -> str:
        return shown(item.discrimination, "{:.2f}", self.enough_for_items)

    def main_figures(self) -> list[Figure]:
        students, n = len(self.cohort.students), len(self.pairs)
        interval = " to ".join(shown(end, "{:+.1f}") for end in self.interval or ())
        return [
            Figure(
                "Matched students",
                str(n),
                f"Those who submitted both quizzes. Left out: {students - n}.",
            ),
            Figure("Mean before", shown(self.pre, "{:.1f}%", n > 0), "“Not sure” counts as wrong."),
            Figure("Mean after", shown(self.post, "{:.1f}%", n > 0), "The same students and quiz."),
            Figure(
                "Change",
                shown(self.change, "{:+.1f} points", n > 0),
                "After minus before, in percentage points.",
            ),
            Figure(
                "95% interval for the change",
                interval or shown(None, "", n > 1),
                "The average changes that fit these scores, by a paired t interval.",
            ),
        ]

    def finer_figures(self) -> list[Figure]:
        n = len(self.pairs)
        return [
            Figure(
                "Hake’s gain",
                shown(self.hake_gain, "{:.2f}", n > 0),
                "How much of its possible improvement the class made. The usual bands"
                " come from whole courses, and do not apply to one lesson.",
            ),
            Figure(
                "Normalized change",
                shown(self.normalized_change, "{:.2f}", n > 0),
                "Each student’s rise as a share of the possible rise, or fall as a share of the"
                " possible fall, averaged. Students at 0% or 100% both times are left out.",
            ),
            Figure(
                "Cohen’s d (pooled)",
                shown(self.cohens_d_pooled, "{:.2f}", n > 1),
                "The change in standard deviations, pooling those of before and after.",
            ),
            Figure(
                "KR-20",
                shown(self.kr20, "{:.2f}", self.enough_for_items),
                "How consistently the second quiz’s items rank students. It runs low on short"
                f" quizzes of mixed topics, and needs {STUDENTS_FOR_ITEM_ANALYSIS} students.",
            ),
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "lesson": self.cohort.lesson.id,
            "simulated": self.cohort.simulated,
            "wordings": sorted(self.cohort.wordings),
            "students": len(self.cohort.students),
            "matched": len(self.pairs),
            "writing_cut": len(self.with_cut_writing),
            "supports": {
                one: supported.shared_count(self.cohort, one) for one in supported.AFFECTING
            },
            "mean_pre": self.pre,
            "mean_post": self.post,
            "change": self.change,
            "change_interval": self.interval,
            "hake_gain": self.hake_gain,
            "normalized_change": self.normalized_change,
            "cohens_d_pooled": self.cohens_d_pooled,
            "kr20": self.kr20,
        }

    def as_text(self) -> str:
        lines = [*filter(None, [about_wording(self.cohort)])]
        lines += [self.who_finished(), self.what_changed(), self.which_goals()]
        lines += [*supported.notes_to_pass_on(self.cohort), ""]
        if self.with_cut_writing:
            lines.append(self.whose_writing_was_cut())
            for cut in self.with_cut_writing:
                missing = counted(cut.attempt.progress.characters_cut, "character")
                lines.append(f"  {cut.person or cut.alias}: {missing} missing")
            lines.append("")
        for one in self.misconceptions():
            lines += [f"Still held by {one.after}: {one.text}", f"  Ask: {one.ask_next}"]
        lines += [
            "",
            *(f"{g.name}: {percent(g.pre)} to {percent(g.post)}" for g in self.goals()),
            "",
        ]
        for item in self.items:
            before, after = item.percent_right
            lines.append(
                f"Question {item.number}: {percent(before)} to {percent(after)} right;"
                f" discrimination: {self.discrimination(item)}"
            )
        figures = self.main_figures() + self.finer_figures()
        lines += ["", *(f"{f.name}: {f.shown}. {f.meaning}" for f in figures), "", NO_CAUSE]
        return "\n".join(lines)
