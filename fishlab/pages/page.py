"""What a session needs from the page that it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from fishlab.charts.style import Spec
from fishlab.learning.newest import Copy, Work
from fishlab.pages.actions import Actions, actions_of
from fishlab.pages.host import OUR_SERVER

MAIN = "main"


@dataclass
class Frame:
    html: str
    charts: dict[str, Spec] = field(default_factory=dict)
    # Read out by screen readers.
    announcement: str = ""
    # HTML for the banner that appears if the connection is lost, when it is too late to ask.
    if_lost: str = ""
    # How soon the browser should call for `Page.poll`. With None, an untouched page is silent.
    poll_ms: int | None = None


@dataclass
class WorkToStore:
    """The browser stores it in this tab and, under its owner's name, where every tab sees it."""

    text: str
    # None stores it in the tab alone.
    owner: str | None = ""


class Arrival(Struct):
    """What the browser knows when the page first appears."""

    link: dict[str, str] = {}
    path: str = "/"
    # As asked for in the link. One that we do not have means English.
    language: str = ""
    # False when a link was followed, which may have been by someone new.
    is_return: bool = True
    # Whether others' turns are shown one by one. Not for someone who asks for reduced motion.
    is_paced: bool = False
    # What any page last had it `Remember`. None where there is no browser to ask.
    preferences: str | None = None
    # By owner, what is stored by the page that this one `reads_storage_of`.
    others: dict[str, Copy] = {}
    # The rest are filled in by the session.
    parts: tuple[str, ...] = ()
    # The tab's work, and everyone's by owner. Each is already the newest that the browser has.
    tab_work: str | None = None
    stored: dict[str, str] = {}
    place: str = ""


class Keeper:
    """Keeps a page's work. A Refusal from any method is for the user, and must lose nothing."""

    # Where in the browser's storage this page keeps its work, and whether each link has its own.
    storage_key = ""
    storage_per_link = False
    # How its stored text comes apart. Without this, nothing of it is shared between tabs.
    work: Work | None = None

    def arrive(self, arrival: Arrival) -> None:
        """Pick up stored work, or start from the link."""

    def meet_newcomer(self, arrival: Arrival) -> None:
        """The page is already in use, and has been opened by what may be someone else."""

    def save(self) -> None:
        """For work that is kept outside the browser. No reply goes out before this."""

    def to_store(self) -> WorkToStore | None:
        """None leaves the browser's storage as it is."""
        return None

    def restore(self, text: str) -> None:
        """Return to the moment of an earlier `to_store`."""

    def owner_of(self, text: str) -> str:
        return ""

    def catch_up(self, stored: Mapping[str, str]) -> bool:
        """Take up newer work from another tab, and say whether it changes what is on show."""
        return False

    def place(self) -> str:
        """Anything that this tab alone needs, to carry on after a reload or a lost connection."""
        return ""

    def poll(self) -> bool:
        """Catch up with the world outside the page, and say whether it needs drawing again."""
        return False


class Page(Keeper):
    """It is its own keeper, unless it names another."""

    # On arrival, the session adds what only the browser knows of it.
    host = OUR_SERVER
    # The only query parameters that reach Python. On Binder the others include a secret token.
    link_keys: tuple[str, ...] = ()
    # For files and pasted text. The browser checks too, as a large message drops the connection.
    max_upload_bytes = 1_000_000
    # By purpose, for one file that may be larger. Its input says so too.
    larger_uploads: Mapping[str, int] = {}
    # How long a reply may take before the connection is thought lost.
    patience_ms = 6000
    # The storage key of another page, whose work it is shown on arrival.
    reads_storage_of = ""
    # Style sheets and a module that no other page is sent, named as in "editor/editor".
    own_styles: tuple[str, ...] = ()
    own_script = ""

    @cached_property
    def keeper(self) -> Keeper:
        return self

    def read_link(self, link: Mapping[str, str]) -> None:
        """Comes first at every arrival, for a link that says how stored work is to be read."""

    def render(self, part: str) -> Frame:
        """A page that spans several notebook cells has a part for each; others have only MAIN."""
        raise NotImplementedError

    def actions(self, part: str) -> Actions:
        """What can be done from that part just now."""
        return actions_of(self)

    def settle(self) -> object:
        """After a change, and before it is saved: take in what it has set off outside the page."""
