"""What a user can do on a page: a named method, whose annotations say what it takes.

A control sends its `data-action`, and its `data-value` with anything typed or chosen after a colon.
The value is split at colons among the method's parameters, the last of which takes the rest.
"""

import inspect
from base64 import b64encode
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast

import msgspec

from fishlab.refusal import Refusal
from fishlab.words import _

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., "Download | Remember | None"])
Index = Annotated[int, msgspec.Meta(ge=0)]


class File(NamedTuple):
    name: str
    content: bytes


@dataclass
class Download:
    """Returned by an action, for a file that is too large or too private to sit in the page."""

    name: str
    content: str | bytes

    def as_sent(self) -> dict[str, str]:
        if isinstance(self.content, str):
            return {"name": self.name, "text": self.content}
        return {"name": self.name, "base64": b64encode(self.content).decode()}


@dataclass
class Remember:
    """Returned by an action. From then on, every page in that browser is told it on arrival."""

    preferences: str


@dataclass
class Action:
    name: str
    method: Callable[..., Download | Remember | None]

    def perform(self, value: str) -> Download | Remember | None:
        parameters = list(inspect.signature(self.method).parameters.values())
        pieces = value.split(":", len(parameters) - 1) if value and parameters else []
        arguments = list(map(self._converted, parameters, pieces))
        for parameter in parameters[len(pieces) :]:
            if parameter.default is parameter.empty:
                arguments.append(self._converted(parameter, ""))
        return self.method(*arguments)

    def _converted(self, parameter: inspect.Parameter, piece: str) -> Any:
        if parameter.annotation is str:
            return piece
        try:
            return msgspec.convert(piece, parameter.annotation, strict=False)
        except ValueError:
            raise Refusal(
                _(
                    "“{action}” cannot take {value} as its {part}. Nothing was changed.",
                    action=self.name,
                    value=repr(piece[:40]),
                    part=parameter.name,
                )
            ) from None


Actions = dict[str, Action]


def action(name: str) -> Callable[[Method], Method]:
    def named(method: Method) -> Method:
        vars(method)["action_name"] = name
        return method

    return named


def upload(purpose: str) -> Callable[[Method], Method]:
    """For a method that takes a list of one or more files, from an input with that purpose."""
    return action(upload_name(purpose))


def upload_name(purpose: str) -> str:
    return f"upload {purpose}"


def actions_of(*owners: object) -> Actions:
    """Any of them may be None."""
    return {
        name: Action(name, getattr(owner, attribute))
        for owner in owners
        for name, attribute in _named_methods(cast(Hashable, type(owner))).items()
    }


@cache
def _named_methods(owner: type) -> dict[str, str]:
    members = inspect.getmembers(owner, lambda member: hasattr(member, "action_name"))
    return {member.action_name: attribute for attribute, member in members}


def one_of(offered: Collection[T], chosen: T) -> T:
    """For a choice among things that only the page knows."""
    if chosen not in offered:
        value = repr(str(chosen)[:40])
        raise Refusal(
            _("{value} is not one of the choices here. Nothing was changed.", value=value)
        )
    return chosen
