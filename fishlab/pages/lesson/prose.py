"""A notebook's Markdown, for where the notebook itself is not there to show it."""

from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from fishlab.content.notebooks import LessonNotebook
from fishlab.content.parsed_once import parsed_once


def prose(
    notebook: LessonNotebook, place: str, serve_pictures: Callable[[Markup], Markup] = Markup
) -> Markup:
    cells = map(safe_html if notebook.is_sent else _html, notebook.prose.get(place, ()))
    html = Markup().join(map(serve_pictures, cells))
    return html and Markup('<div class="fl-prose">{}</div>').format(html)


@lru_cache(maxsize=32)
def safe_html(markdown: str) -> Markup:
    """For text from a link or a file."""
    from fishlab.pages.lesson.safe_markdown import html_of

    return html_of(markdown)


@parsed_once
def _html(markdown: str) -> Markup:
    """HTML in it is the author's own, as in Voilà: whoever writes a lesson can run code in it."""
    import mistune

    return Markup(
        mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])(markdown)
    )
