"""What a seat is told at a decision: the question, a button for each move, and a tip."""

from collections.abc import Collection
from operator import itemgetter
from typing import NamedTuple

from fishlab.engine.decisions import Decision, Option
from fishlab.engine.table import Table
from fishlab.engine.turns import turns_of
from fishlab.game.telling.base import Button, Telling, first, tellings
from fishlab.game.telling.names import capitalized, name_of, seat_names, title_of
from fishlab.words import Phrase, _


class Tip(NamedTuple):
    id: str
    text: str


def label(option: Option, table: Table) -> str:
    """`table` is as it stood when the option was on offer."""
    return _label(option, tellings(table))


def prompt(decision: Decision, table: Table) -> str:
    """It follows a seat's name and a colon."""
    return first(one.prompt(decision) for one in tellings(table, decision.seat)) or ""


def waiting_for(decision: Decision, table: Table) -> str:
    """What the other seats are told meanwhile."""
    phrase = first(one.waiting.get(decision.kind) for one in tellings(table))
    name = seat_names(table)[decision.seat]
    return capitalized((phrase or Phrase("{name} is choosing a move."))(name=name))


def buttons(decision: Decision, table: Table) -> list[Button]:
    told, shown = tellings(table, decision.seat), []
    offered = [(option, None) for option in decision.options]
    is_a_turn = decision.kind == "action"
    for option, obstacle in turns_of(table.edition).every_move(table) if is_a_turn else offered:
        button = first(one.button(option) for one in told) or Button()
        button.id, button.icon = option.id, button.icon or option.verb
        button.title = button.title or _label(option, told)
        if obstacle:
            button.available, button.detail = False, _why_not(option, obstacle, button, told)
        shown.append(button)
    return shown


def likeliest(decision: Decision, table: Table) -> Option:
    """Where the keyboard's focus rests."""
    ranks = {verb: rank for one in tellings(table) for verb, rank in one.focus.items()}
    return min(decision.options, key=lambda option: ranks.get(option.verb, 99))


def next_tip(decision: Decision, table: Table, seen: Collection[str]) -> Tip | None:
    tips = (tip for one in tellings(table, decision.seat) for tip in one.tips(decision))
    unseen = [tip for tip in tips if tip[1] not in seen]
    return Tip(*min(unseen, key=itemgetter(0))[1:]) if unseen else None


def _label(option: Option, told: list[Telling]) -> str:
    for one in told:
        if phrase := one.labels.get(option.id) or one.labels.get(option.verb):
            name = one.name(int(option.target)) if option.target.isdigit() else ""
            thing = name_of(option.target)
            return capitalized(phrase(number=option.number, name=name, thing=thing))
    return first(one.label(option) for one in told) or title_of(option.id)


def _why_not(option: Option, obstacle: str, button: Button, told: list[Telling]) -> str:
    table = told[0].table
    if obstacle == "energy" and button.energy and button.energy < 0:
        return _("Costs {cost}; you have {n}", cost=-button.energy, n=told[0].player.energy)
    if obstacle == "too late":
        rules = table.edition.action_rules
        obstacle = [verb for verb in table.actions_taken if not rules[verb].extra][-1]
    reason = first(one.why_not(option, obstacle) for one in told)
    return str(reason or first(one.obstacles.get(obstacle) for one in told) or _("Not now"))
