"""What a browser may say to a session. `client/protocol.js` is the other half."""

import json
from typing import Any, NamedTuple

import msgspec

from fishlab.learning.newest import Copy
from fishlab.pages.page import Arrival
from fishlab.refusal import Refusal
from fishlab.words import _


class Message(msgspec.Struct, tag_field="type", tag=str.lower, kw_only=True):
    # Quoted in the reply.
    id: str | None = None
    # When the user did it, by the browser's clock.
    at: int = 0
    # What other tabs have stored since the last message, and the browser's count of such reports.
    stored: dict[str, Copy] = {}
    report: int = 0


class Tab(msgspec.Struct):
    """What this tab stored before."""

    text: str | None = None
    times: dict[str, int] = {}
    place: str = ""


class Opening(Arrival):
    """With what the browser knows of the host, which a page learns from its `Host`."""

    # Whether it is a page of its own, and not among a notebook's cells.
    paged: bool = False


class Arrive(Message):
    arrival: Opening
    tab: Tab


class Act(Message):
    action: str
    value: str
    # For an action that must not be repeated: how many such the frame had seen.
    epoch: int | None = None


class Upload(Message):
    """The files' contents travel beside it."""

    purpose: str
    names: list[str]


class Poll(Message):
    pass


class Ping(Message):
    pass


_ANY_MESSAGE: Any = Arrive | Act | Upload | Poll | Ping


class Reply(NamedTuple):
    part: str
    # Its `type` is "frame", "download", "remember" or, where there is nothing to draw, "heard".
    body: dict[str, Any]


def as_json(replies: list[Reply]) -> str:
    return json.dumps([reply.body for reply in replies], separators=(",", ":"))


def read_message(raw: object) -> Message:
    try:
        message: Message = msgspec.convert(raw, _ANY_MESSAGE)
        # A browser's text can hold half of a character, which could be neither stored nor sent.
        text = json.dumps(msgspec.to_builtins(message), ensure_ascii=False)
        message = msgspec.json.decode(text.encode(errors="ignore"), type=_ANY_MESSAGE)
    except ValueError as error:
        raise unreadable(str(error)) from None
    return message


def unreadable(cause: str) -> Refusal:
    return Refusal(
        _(
            "This page sent a message that cannot be read ({cause}). Nothing was changed.",
            cause=cause[:120],
        )
    )


def refusing(part: str, raw: object, refusal: Refusal) -> Reply:
    """For a message that never reaches the page."""
    quoted = raw.get("id") if isinstance(raw, dict) else None
    answers = quoted if isinstance(quoted, str) else None
    return Reply(part, {"type": "heard", "answers": answers, "notice": str(refusal)})
