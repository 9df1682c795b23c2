"""The teacher's guide to a lesson or to the unit, as it is shown, printed and downloaded."""

from pathlib import Path

from markupsafe import Markup

from fishlab.content.files import read_text
from fishlab.content.lessons import Lesson
from fishlab.pages import markup
from fishlab.pages.actions import Download
from fishlab.pages.lesson.prose import safe_html

_DOCUMENT = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>{}</title>{}</html>'
)


def guide(path: Path | None, lesson: Lesson | None) -> Markup:
    """Up to the key, which is printed from the quiz so that it follows a teacher's edits."""
    text = read_text(path).partition("\n## Key")[0] if path and path.is_file() else ""
    return Markup(
        markup.render("prepare/guide", lesson=lesson, title=_title(lesson), prose=safe_html(text))
    )


def guide_file(path: Path | None, lesson: Lesson | None) -> Download:
    document = _DOCUMENT.format(_title(lesson), guide(path, lesson))
    return Download(f"{lesson.id if lesson else 'unit'}-guide.html", str(document))


def _title(lesson: Lesson | None) -> str:
    return lesson.plan.title if lesson else "The unit"
