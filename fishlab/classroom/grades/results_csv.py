"""Every answer, score and mark as one table."""

from collections.abc import Iterable
from itertools import chain

from fishlab.classroom.grades.gradebook import Grading
from fishlab.classroom.records.marks import Mark, mark_in
from fishlab.classroom.records.students import Student
from fishlab.classroom.results.cohorts import Cohort
from fishlab.classroom.results.form_answers import FormAnswer, FormAnswers
from fishlab.classroom.results.supported import supports_of
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.learning.progress import NOT_SURE
from fishlab.learning.steps.design import Design
from fishlab.learning.steps.investigate import Investigate

_MAX_FORM_COLUMNS = 200


def tidy_csv(cohorts: Iterable[Cohort], grading: Grading, forms: FormAnswers) -> str:
    """A row for each student and lesson."""
    asked: set[str] = set()
    rows = [
        _tidy_row(student, cohort, grading)
        | _mark_columns(mark_in(grading.marks, student))
        | _form_columns(forms.of(student), asked)
        for cohort in cohorts
        for student in cohort.students
    ]
    columns = list(dict.fromkeys(chain(*rows))) or ["alias", "pre", "post"]
    return spreadsheet_csv([columns, *([row.get(column) for column in columns] for row in rows)])


def _tidy_row(student: Student, cohort: Cohort, grading: Grading) -> dict[str, object]:
    attempt = student.attempt
    scores = {"pre": student.percent("pre"), "post": student.percent("post")}
    grade = None if student.doubt else grading.grade(student)
    row: dict[str, object] = {
        "class": student.hand_in.class_name,
        "alias": student.alias,
        "name": student.person.name,
        "email": student.person.email,
        "lesson": cohort.lesson.id,
        "version": cohort.key.partition("/")[2],
        "wording": attempt.progress.wording,
        "step": attempt.step.id,
        **{side: None if score is None else round(score, 4) for side, score in scores.items()},
        "grade": None if grade is None else f"{grade:g}",
    }
    for side, quiz in attempt.quizzes.items():
        for number, choice in enumerate(quiz.answers.choices, 1):
            letter = "not sure" if choice == NOT_SURE else "ABCDEF"[choice]
            row[f"{side}_q{number}"] = letter if quiz.is_done else None
        row |= {f"{side}_written{n}": text for n, text in enumerate(quiz.answers.written, 1)}
    for step in attempt.steps.values():
        # The first of each kind has the plain headings, and any later one its id before them.
        lead = f"{step.id}_" if step.earlier(type(step)) else ""
        if trial := step.answers.trial:
            row[f"{lead}threat"] = trial.family
            row[f"{lead}threat_percent"] = round(trial.effect.percent, 1)
            row[f"{lead}threat_method"] = trial.method
        if step in attempt.writing_steps:
            texts = zip(step.boxes, step.answers.written, strict=True)
            row |= {lead + box: text for box, text in texts}
        if step.answers.graph:
            row[f"{lead}graph"] = step.answers.graph
        if isinstance(step, Investigate):
            for number, test in enumerate(step.finished, 1):
                outcome = step.outcome_in_words(test)
                row[f"{lead}test{number}"] = f"{step.design_in_words(test)}. {outcome}"
        if isinstance(step, Design) and step.chosen:
            row[f"{lead}plans_tested"] = len(step.plans)
            row[f"{lead}final_plan"] = step.in_words(step.chosen)
    if why := student.doubt or grading.why_none(student):
        row["why_no_grade"] = why
    if supports := supports_of(attempt):
        row["supports"] = supports
    if cut := attempt.progress.characters_cut:
        row["characters_missing"] = cut
    return row


def _form_columns(answers: list[FormAnswer], asked: set[str]) -> dict[str, object]:
    """Questions past the limit share a column, or many forms would make a vast, empty table."""
    row: dict[str, object] = {}
    others = []
    for question, text in answers:
        if question in asked or len(asked) < _MAX_FORM_COLUMNS:
            asked.add(question)
            row[f"form: {question}"] = text
        else:
            others.append(f"{question}: {text}")
    return row | ({"form_others": "\n".join(others)} if others else {})


def _mark_columns(mark: Mark) -> dict[str, object]:
    row: dict[str, object] = {f"mark_{one.criterion.id}": one.points for one in mark.scores}
    if mark.is_complete:
        row |= {"writing": mark.points, "writing_out_of": mark.most}
    return row | ({"comment": mark.comment} if mark.comment else {})
