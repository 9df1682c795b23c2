"""The editor's drafts, as the teacher's other pages find them in the browser."""

from contextlib import suppress
from dataclasses import dataclass, field

from fishlab.learning.sent.link import pack, unpack
from fishlab.learning.sent.source import source_of
from fishlab.pages.editor.mistakes import checked
from fishlab.pages.page import Arrival
from fishlab.refusal import Refusal


@dataclass
class Drafts:
    # The `edit` setting that sharing each would give.
    ready: list[str] = field(default_factory=list)
    # The title of each that has a mistake.
    to_fix: list[str] = field(default_factory=list)


def drafts_in(arrival: Arrival) -> Drafts:
    """For a page that `reads_storage_of` the editor."""
    drafts = Drafts()
    for stored in filter(None, (copy.text for copy in arrival.others.values())):
        with suppress(Refusal):
            found = checked(source := unpack(stored))
            if found.mistakes or not found.lesson:
                drafts.to_fix.append(source.plan.get("title") or source.id)
            elif token := pack(source_of(found.lesson)):
                drafts.ready.append(token)
    return drafts
