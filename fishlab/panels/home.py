"""The home page."""

from fishlab.content.editions import (
    DEFAULT_EDITION,
    EditionRef,
    edition_ids,
    load_edition,
    own_edition,
    shipped_edition,
    shipped_species,
)
from fishlab.content.files import bounded_text
from fishlab.content.lessons import content_folder, edition_in, readable_lessons
from fishlab.panels import markup
from fishlab.panels.addresses import Addresses
from fishlab.panels.kit import kit
from fishlab.panels.page import Arrival, Download, Files, Frame, Handlers, Page, Uploads
from fishlab.panels.stage import Panel


class HomePage(Page):
    link_keys = ("class", "seed", "rules")

    def __init__(self) -> None:
        self._to_print = DEFAULT_EDITION

    def arrive(self, arrival: Arrival) -> None:
        self._addresses = Addresses(arrival.path, arrival.link)

    def handlers(self) -> Handlers:
        return {
            "kit-edition": self._choose_edition,
            "kit": lambda _: _kit(edition_in(content_folder(), self._to_print)),
        }

    def _choose_edition(self, chosen: str) -> None:
        self._to_print = shipped_edition(chosen[1:]).id

    def uploads(self) -> Uploads:
        return {"file": _own_kit}

    def render(self, part: str) -> Frame:
        lessons, problems = readable_lessons(content_folder())
        html = markup.render(
            "home",
            addresses=self._addresses,
            lessons=lessons,
            problems=problems,
            editions={name: load_edition(shipped_edition(name)) for name in edition_ids()},
            species=list(shipped_species().values()),
            to_print=self._to_print,
        )
        return Frame(html)


def _kit(ref: EditionRef) -> Download:
    return Download(f"fishlab-{ref.id}-kit.html", kit(load_edition(ref), content_folder()))


def _own_kit(files: Files) -> Download:
    name, content = files[0]
    return _kit(own_edition(name, bounded_text(content, name)))


def home() -> Panel:
    return Panel(HomePage())
