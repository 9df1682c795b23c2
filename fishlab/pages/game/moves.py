"""The buttons for a decision: each move's price and consequence, or why it is not available."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from fishlab.engine.decisions import Decision, Option
from fishlab.engine.edition import Resource
from fishlab.engine.mechanism import Obstacle
from fishlab.engine.mechanisms import patches
from fishlab.engine.mechanisms.competition import chance_to_win, dice_against
from fishlab.engine.mechanisms.contests import BEATS
from fishlab.engine.mechanisms.trading import swapped
from fishlab.engine.table import Player, Table
from fishlab.engine.turns import turns_of
from fishlab.game import telling
from fishlab.game.wording import card_rules, counted, listed

_PROMPTS = {
    "event": "column event! Play one of these cards.",
    "penalty": "you lost the challenge. What do you give up?",
    "loot": "you won the challenge. Take a resource from the ocean, free.",
    "gift": "take any resource, free.",
    "rival": "pick a rival for rock-paper-scissors.",
    "throw": "rock, paper or scissors?",
    "steal": "you won the contest. Take one of your rival’s resources.",
    "offer": "what will you offer? Undo takes it back.",
    "trade": "{} offers you a trade.",
}
_DOING = {
    "buy": "buying",
    "gather": "gathering",
    "compete": "competing",
    "protect": "protecting",
    "weed": "weeding",
    "reproduce": "reproducing",
    "exchange": "exchanging",
    "trade": "trading",
}


@dataclass
class MoveButton:
    id: str
    icon: str
    title: str
    detail: str = ""
    energy: int | None = None
    picture: str | None = None
    species: str | None = None
    available: bool = True


def prompt(decision: Decision, table: Table) -> str:
    if decision.kind == "penalty" and not decision.options[1:]:
        owed = "a fish" if decision.options[0].target == "fish" else "energy"
        return f"you lost the challenge, and can only pay with {owed}."
    if decision.kind != "action":
        return _PROMPTS[decision.kind].format(table.players[table.turn].name)
    if not table.actions_taken:
        return "choose your move."
    return "make another move, or end your turn." if decision.options[1:] else "end your turn."


def buttons(decision: Decision, table: Table) -> list[MoveButton]:
    player = table.players[decision.seat]
    if decision.kind != "action":
        return [_button(option, table, player) for option in decision.options]
    shown = []
    for option, obstacle in turns_of(table.edition).every_move(table):
        button = _button(option, table, player)
        if obstacle:
            button.available, button.detail = False, _why_not(obstacle, option, table, player)
        shown.append(button)
    return shown


def likeliest(decision: Decision) -> Option:
    """Where the keyboard's focus rests."""
    found = filter(None, map(decision.find, ("reproduce", "end-turn", "gather")))
    return next(found, decision.options[0])


def _button(option: Option, table: Table, player: Player) -> MoveButton:
    edition, target = table.edition, option.target
    actions, resource = edition.actions, cast(Resource, option.target)
    button = MoveButton(option.id, option.verb, telling.label(option, table))
    match option.verb:
        case "buy":
            button.icon, button.energy = target, -table.price(resource)
            button.title = f"{'Buy' if button.energy else 'Take'} {target}"
            ocean = "" if table.bank[resource] else "From the ocean. "
            button.detail = ocean + _need(resource, table, player)
        case "take":
            button.icon, button.detail = target, _need(resource, table, player)
        case "gather":
            if actions.gather.energy:
                button.title = "Gather"
                button.energy = table.storable(player, actions.gather.energy)
                button.detail = _after_gathering(table, button.energy)
        case "protect" if actions.protect:
            button.title = "Protect"
            button.detail = f"Add {counted(actions.protect.grazers, 'grazer')} for all"
        case "weed" if actions.weed:
            button.title, button.energy = "Weed", -actions.weed.energy
            button.detail = f"{actions.weed.coral} seaweed to coral"
        case "compete" if actions.compete:
            dice = max(0, dice_against(table, actions.compete, int(target)))
            chance = chance_to_win(actions.compete, dice)
            odds = "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"
            button.detail = f"{counted(dice, 'die', 'dice')}, {odds} to win"
        case "reproduce":
            button.detail = _brood(target, table, player)
        case "exchange" if actions.exchange:
            button.title, button.energy = (
                "Exchange",
                table.storable(player, actions.exchange.energy_for(edition.species[target])),
            )
            button.detail = f"1 fish, {counted(edition.species[target].worth, 'point')}"
        case "end-turn":
            seat, is_round_over = table.next_turn()
            following = "The reef" if is_round_over and edition.reef else table.players[seat].name
            button.detail = f"{following} is next"
        case "card":
            card = edition.cards[target]
            button.picture, button.detail = card.picture, card_rules(card, edition)
        case "pay":
            held = player.energy if target == "energy" else sum(player.fish.values())
            button.icon, button.detail = target, f"You have {held}"
        case "contest":
            rival = table.players[int(target)]
            held_text = counted(sum(rival.resources.values()), "resource")
            button.icon, button.detail = "compete", f"Has {rival.energy} energy and {held_text}"
        case "throw":
            button.icon, button.detail = target, f"Beats {BEATS[target]}"
        case "trade":
            button.detail = "One for one"
        case "swap" | "accept":
            get = swapped(target)[1]
            button.icon, button.detail = (
                get,
                f"{get.capitalize()}: {_need(get, table, player).lower()}",
            )
        case "refuse":
            button.icon = "close"
    if edition.every_species and option.verb in ("reproduce", "exchange"):
        button.species, name = target, edition.species[target].short_name.lower()
        if option.verb == "exchange":
            button.title, button.detail = f"Exchange {name}", ""
    return button


def _after_gathering(table: Table, energy: int) -> str:
    if not energy:
        return "Your energy is full"
    if not table.edition.actions.gather.draws_card:
        return ""
    return (
        "No event is left" if table.edition.reef and not table.face_down else "Then draw an event"
    )


def _brood(key: str, table: Table, player: Player) -> str:
    species = table.edition.species[key]
    dice = table.edition.actions.reproduce.dice_for(player.fish[key])
    spread = f"{dice * min(species.brood)} to {dice * max(species.brood)}"
    if not table.edition.reef:
        return f"Roll for {spread} new fish"
    room = max(0, patches.shelter(table, player.coral) - player.points) // species.worth
    return f"{spread} new fish. Room for {room or 'none'}"


def _need(resource: Resource, table: Table, player: Player) -> str:
    cards = [table.edition.species[species] for species in player.fish]
    short = [card for card in cards if resource in player.missing(card)]
    if short and cards[1:]:
        return f"For {len(short)} species"
    if short:
        return f"You need {player.missing(short[0]).count(resource)} more"
    return "You have enough" if any(resource in c.recipe for c in cards) else "Not in your recipe"


def _why_not(obstacle: Obstacle, option: Option, table: Table, player: Player) -> str:
    match obstacle:
        case "too early":
            return "Make a move first" if option.verb == "end-turn" else "Main action first"
        case "too late":
            actions = table.edition.actions
            last = [verb for verb in table.actions_taken if not getattr(actions, verb).extra][-1]
            return f"Not after {_DOING[last]}"
        case "used up":
            return "Done for this turn"
        case "energy" if option.verb == "compete" and table.edition.actions.compete:
            return f"Needs {table.edition.actions.compete.energy_needed} energy in hand"
        case "energy" if option.verb == "weed" and table.edition.actions.weed:
            return f"Costs {table.edition.actions.weed.energy}; you have {player.energy}"
        case "energy":
            return f"Costs {table.price(cast(Resource, option.target))}; you have {player.energy}"
        case "recipe":
            missing = Counter(player.missing(table.edition.species[option.target]))
            return "Needs " + listed(f"{n} {r}" if n > 1 else r for r, n in missing.items())
        case "no fish":
            return "None to spare" if player.fish[option.target] else "You have none"
        case "not ahead":
            return "Not ahead in fish" if table.edition.goals else "Not ahead of you"
        case "nothing to swap":
            return "Nothing to swap"
        case "school full":
            return "The school is full"
        case _:
            return "You have no seaweed"
