"""A notebook's Markdown, for where the notebook itself is not there to show it."""

from markupsafe import Markup

from fishlab.content.notebooks import LessonNotebook

# HTML by its Markdown. A static site comes with it filled in, and so never imports mistune for it.
RENDERED: dict[str, str] = {}


def prose(notebook: LessonNotebook, place: str) -> Markup:
    html = Markup().join(map(_html, notebook.prose.get(place, ())))
    return html and Markup('<div class="fl-prose">{}</div>').format(html)


def _html(markdown: str) -> Markup:
    """HTML in it is the author's own, as in Voilà: whoever writes a lesson can run code in it."""
    if markdown not in RENDERED:
        import mistune

        to_html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])
        RENDERED[markdown] = str(to_html(markdown))
    return Markup(RENDERED[markdown])
