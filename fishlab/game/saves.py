"""A save is the set-up and the choices. Loading replays them and checks where they lead."""

import hashlib
import json
import zlib
from math import inf
from typing import Annotated

import msgspec

from fishlab.content.files import versioned_json
from fishlab.engine.mechanisms import mechanisms_of
from fishlab.engine.state import State
from fishlab.game.match import Match, Setup, check_length
from fishlab.refusal import Refusal
from fishlab.words import Phrase

FORMAT = "fishlab-save"
# Each earlier version is this one without some optional fields, and so needs no migration.
VERSION = 3
MAX_SAVE_BYTES = 1_000_000
_MAX_UNPACKED_BYTES = 8_000_000


class Save(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]
    setup: Setup
    choices: list[str]
    digest: str
    # For a game whose choices would not fit: they are here instead, deflated.
    packed_choices: bytes = b""
    # For a game at a table: which choices a bot made in a person's seat.
    stood_in: list[int] = []


def dump(match: Match) -> str:
    """Never gives a text that `load` would refuse."""
    save = Save(FORMAT, VERSION, match.setup, match.choices, digest(match.state))
    save.stood_in = sorted(match.stood_in)
    if len(raw := msgspec.json.encode(save)) > MAX_SAVE_BYTES:
        listed = " ".join(save.choices).encode()
        save.choices, save.packed_choices = [], zlib.compress(listed)
        raw = msgspec.json.encode(save)
        if len(listed) > _MAX_UNPACKED_BYTES or len(raw) > MAX_SAVE_BYTES:
            raise Refusal(
                Phrase(
                    "At {moves} moves, this game is too long to save.",
                    moves=f"{len(match.steps):,}",
                )
            )
    return raw.decode()


def load(text: str | bytes, most_moves: float = inf) -> Match:
    if not isinstance(text, str | bytes):
        raise Refusal(
            Phrase("A save is the text that to_json gave, not a {kind}.", kind=type(text).__name__)
        )
    if len(text) > MAX_SAVE_BYTES:
        raise Refusal(
            Phrase("A save is at most {size} MB; this is larger.", size=MAX_SAVE_BYTES // 1_000_000)
        )
    save = versioned_json(text, Save, Phrase("save"), FORMAT, VERSION)
    try:
        choices = save.choices or _unpacked(save.packed_choices)
        check_length(len(choices), most_moves)
        match = Match(save.setup, choices, stood_in=save.stood_in)
    except (ValueError, zlib.error) as error:
        raise Refusal(Phrase("The save cannot be replayed. {reason}", reason=error)) from None
    if digest(match.state) != save.digest:
        raise Refusal(
            Phrase("The save is damaged: its moves do not lead to the position it recorded.")
        )
    return match


def _unpacked(packed: bytes) -> list[str]:
    return zlib.decompressobj().decompress(packed, _MAX_UNPACKED_BYTES).decode().split()


def digest(state: State) -> str:
    """Part of the save format: what goes into it cannot change within a version."""
    table = state.table
    position = [
        [table.round, table.turn, table.actions_taken, len(state.tasks), table.winners],
        [*table.bank.values()],
        [[p.fish, p.energy, [*p.resources.values()]] for p in table.players],
        state.deck.pile,
        state.deck.luck.copy().below(2**32),
    ]
    for mechanism in mechanisms_of(table.edition):
        position += mechanism.position(state)
    return hashlib.sha256(json.dumps(position).encode()).hexdigest()[:16]
