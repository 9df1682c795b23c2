"""The home page."""

from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from fishlab.content.editions import (
    DEFAULT_EDITION,
    FIRST_EDITIONS,
    ORIGINAL_EDITIONS,
    EditionRef,
    edition_ids,
    load_edition,
    own_edition,
    shipped_edition,
    shipped_species,
)
from fishlab.content.files import MAX_ZIP_BYTES, bounded_text
from fishlab.engine.edition import Edition
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.class_link import FILE_KEY
from fishlab.pages import markup
from fishlab.pages.actions import Download, File, action, one_of, upload
from fishlab.pages.home.offers import CLASS_KEYS, Offer, offers_in, offers_of
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.lesson.supported_link import USED_MARKER
from fishlab.pages.page import Arrival, Frame, Page
from fishlab.refusal import Refusal


class HomePage(Page):
    larger_uploads = MappingProxyType({"lesson": MAX_ZIP_BYTES})
    link_keys = (*CLASS_KEYS, "edit", "feedback", FILE_KEY)

    def __init__(
        self,
        catalogue: Catalogue,
        kit: Callable[[Edition, Catalogue], str],
        host: Host = OUR_SERVER,
    ) -> None:
        """`kit` makes the print-at-home kit."""
        self._catalogue, self._kit, self.host = catalogue, kit, host
        self._to_print = DEFAULT_EDITION
        self._in_file: list[Offer] = []
        # Drawn in the page, since a notice would cover the button that is needed next.
        self._file_problem = ""

    def arrive(self, arrival: Arrival) -> None:
        self._link = arrival.link

    def render(self, part: str) -> Frame:
        if token := self._link.get("feedback"):
            from fishlab.pages.home.feedback import sent_feedback

            return sent_feedback(token, self.host)
        expected = self._link.get(FILE_KEY)
        in_file = [one for one in self._in_file if one.lesson.edit == expected]
        html = markup.render(
            "home/file_expected" if expected else "home/home",
            **({} if expected else self._everything()),
            host=self.host,
            link=self._link,
            in_file=in_file or self._in_file,
            is_another_file=expected and not in_file,
            file_problem=self._file_problem,
            file_limit=MAX_ZIP_BYTES,
        )
        # Or the next student could come back to the link's supports.
        return Frame(html + USED_MARKER * bool(self._in_file))

    def _everything(self) -> dict[str, Any]:
        lessons, problems = self._catalogue.readable()
        editions = {name: load_edition(shipped_edition(name)) for name in edition_ids()}
        on_show = editions[DEFAULT_EDITION].species
        others = [one for key, one in shipped_species().items() if key not in on_show]
        return {
            "offers": offers_of(lessons, self._link.get("edit", "")),
            "problems": problems,
            "editions": editions,
            "default": DEFAULT_EDITION,
            "originals": ORIGINAL_EDITIONS,
            "more": [name for name in editions if name not in FIRST_EDITIONS],
            "species": [*on_show.values(), *others],
            "to_print": self._to_print,
        }

    @upload("lesson")
    def _open_lesson_file(self, files: list[File]) -> None:
        try:
            self._in_file, self._file_problem = offers_in(files[0]), ""
        except Refusal as refusal:
            self._in_file, self._file_problem = [], str(refusal)

    @action("close-file")
    def _close_lesson_file(self) -> None:
        self._in_file = []

    @action("kit-edition")
    def _choose_edition(self, edition: str) -> None:
        self._to_print = one_of(edition_ids(), edition)

    @action("kit")
    def _chosen_kit(self) -> Download:
        return self._kit_of(self._catalogue.edition(self._to_print))

    @upload("file")
    def _own_kit(self, files: list[File]) -> Download:
        name, content = files[0]
        return self._kit_of(own_edition(name, bounded_text(content, name)))

    def _kit_of(self, ref: EditionRef) -> Download:
        return Download(f"fishlab-{ref.id}-kit.html", self._kit(load_edition(ref), self._catalogue))
