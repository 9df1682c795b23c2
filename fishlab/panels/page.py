"""What a stage needs from the page that it shows. Pages know nothing of widgets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fishlab.charts.style import Spec
from fishlab.learning.newest import Work

MAIN = "main"


@dataclass
class Download:
    """Returned by a handler, for a file that is too large or too private to sit in the page."""

    name: str
    text: str


Handlers = dict[str, Callable[[str], Download | None]]
# Names and contents.
Files = list[tuple[str, bytes]]
Uploads = dict[str, Callable[[Files], Download | None]]


@dataclass
class Frame:
    html: str
    charts: dict[str, Spec] = field(default_factory=dict)
    # Read out by screen readers.
    announcement: str = ""
    # HTML for the banner that appears if the kernel dies, when it is too late to ask for it.
    rescue: str = ""
    # How soon the browser should call for `Page.poll`. With None, an untouched page is silent.
    poll_ms: int | None = None


@dataclass
class Kept:
    """The page's work, for the browser to store: in this tab, and on a shelf shared by all tabs."""

    text: str
    # Whose place on the shelf. None stores it in the tab alone.
    owner: str | None = ""


@dataclass
class Arrival:
    """What the browser knows when the page first appears."""

    link: dict[str, str] = field(default_factory=dict)
    path: str = "/"
    # Whether our Voilà template is in use, which can hide the prose around a part.
    paged: bool = False
    # False when a link was followed, which may have been by someone new.
    is_return: bool = True
    # The parts that have a screen.
    parts: tuple[str, ...] = ()
    # The tab's work, and everyone's by owner. Each is already the newest that the browser has.
    kept: str | None = None
    shelf: dict[str, str] = field(default_factory=dict)
    place: str = ""


class Page:
    """A ValueError from any method is a message for the user, and must lose nothing."""

    # Where in the browser's storage this page keeps its work, and whether each link has its own.
    slot = ""
    slot_per_link = False
    # How its stored text comes apart. Without this, nothing of it is shared between tabs.
    work: Work | None = None
    # The only query parameters that reach Python. On Binder the others include a secret token.
    link_keys: tuple[str, ...] = ()
    # For files and pasted text. Checked in the browser, as a large message drops the connection.
    max_upload_bytes = 1_000_000
    # How long a reply may take before the connection is thought lost.
    patience_ms = 6000

    def render(self, part: str) -> Frame:
        """A page that spans several notebook cells has a part for each; others have only MAIN."""
        raise NotImplementedError

    def handlers(self) -> Handlers:
        """By `data-action`. Each takes its `data-value`, then ":" and any typed text."""
        return {}

    def arrive(self, arrival: Arrival) -> None:
        """Pick up stored work, or start from the link."""

    def kept(self) -> Kept | None:
        """None leaves the browser's storage as it is."""
        return None

    def restore(self, kept: str) -> None:
        """Return to the moment of an earlier `kept`."""

    def owner_of(self, kept: str) -> str:
        return ""

    def catch_up(self, shelf: Mapping[str, str]) -> bool:
        """Take up newer work from another tab, and say whether it changes what is on show."""
        return False

    def place(self) -> str:
        """Anything that this tab alone needs, to carry on after a reload."""
        return ""

    def uploads(self) -> Uploads:
        """By `data-upload`."""
        return {}

    def poll(self) -> bool:
        """Catch up with the world outside the page, and say whether it needs drawing again."""
        return False
