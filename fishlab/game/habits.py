"""Bots' rules of thumb. Each returns an option, or None when it does not apply."""

from math import ceil
from statistics import fmean
from typing import cast

from msgspec import Struct

from fishlab.engine.decisions import Decision, Option
from fishlab.engine.edition import Resource, Species
from fishlab.engine.flow import preview_card
from fishlab.engine.mechanisms.trading import swapped, swaps
from fishlab.engine.table import Player, Table
from fishlab.game import aims
from fishlab.words import Phrase

GAP_WORTH_A_FIGHT = 2
NEARLY_EMPTY = 3
# More than any price.
_NEEDED = 100
# Rough values in points, for comparing two event cards.
ENERGY_VALUE, INGREDIENT_VALUE = 0.25, 0.5
# Reasons that Hint gives in more than one kind of game.
A_FAIR_TRADE = Phrase("Each of you has a spare resource that the other needs.")
NOTHING_LEFT = Phrase("Nothing else this turn is worth its price.")


Basket = tuple[Resource, ...]


class Outlook(Struct, gc=False):
    """A decision as a bot sees it, along with the species that it means to breed next."""

    decision: Decision
    table: Table
    player: Player
    aim: str
    species: Species
    _missing: Basket | None = None

    def missing(self) -> Basket:
        if self._missing is None:
            self._missing = self.player.missing(self.species)
        return self._missing

    def lead(self) -> int:
        return self.player.points - max(
            p.points for p in self.table.players if p is not self.player
        )

    def rival(self) -> int:
        """The neighbour who is furthest ahead. Ties go to the next in turn, not to a fixed seat."""
        players, seat = self.table.players, self.decision.seat
        following, previous = (seat + 1) % len(players), (seat - 1) % len(players)
        return previous if players[previous].points > players[following].points else following

    def buys_left(self) -> int:
        return int(self.table.edition.actions.buy.limit) - self.table.actions_taken.count("buy")

    def rounds_left(self) -> int:
        return self.table.edition.end.rounds - self.table.round

    def wanted(self) -> Basket:
        """What the next brood lacks or, with that in hand, the one after."""
        return self.missing() or self.player.missing(self.species, 2)

    def buy_cheapest(self, basket: Basket, keeping: int = 0) -> Option | None:
        """The first purchase of a full turn's shopping from the basket, if all is affordable."""
        cost, first = _shopping(self.table, basket, self.buys_left())
        is_affordable = first and cost <= self.player.energy - keeping
        return self.decision.find("buy", first) if is_affordable else None


def outlook(decision: Decision, table: Table, aim: aims.Aim = aims.best_for_goals) -> Outlook:
    player, edition = table.players[decision.seat], table.edition
    key = aim(decision, table) if edition.every_species else player.species
    return Outlook(decision, table, player, key, edition.species[key])


def breed(view: Outlook) -> Option | None:
    return view.decision.find("reproduce", view.aim)


def drain_the_bank(view: Outlook) -> Option | None:
    bank, end = view.table.bank, view.table.edition.end
    if sum(bank.values()) > NEARLY_EMPTY or not end.empty_bank or end.finish != "round":
        return None
    purchases = (view.decision.find("buy", resource) for resource in bank if bank[resource])
    return next(filter(None, purchases), None) if view.lead() > 0 else None


def complete_the_recipe(view: Outlook, keeping: int = 0) -> Option | None:
    missing = view.missing()
    return view.buy_cheapest(missing, keeping) if len(missing) <= view.buys_left() else None


def challenge(view: Outlook) -> Option | None:
    rival = view.rival()
    gap = view.table.players[rival].points - view.player.points
    return view.decision.find("compete", str(rival)) if gap >= GAP_WORTH_A_FIGHT else None


def shop(view: Outlook) -> Option | None:
    return view.buy_cheapest(view.wanted())


def fund_a_last_brood(view: Outlook) -> Option | None:
    """Exchange when there are just enough turns left to buy the recipe, and none to gather."""
    if (rounds_left := view.rounds_left()) > sum(view.species.recipe.values()):
        return None
    species, player, actions = view.species, view.player, view.table.edition.actions
    assert actions.exchange is not None
    missing = player.missing(species)
    can_still_buy = "exchange" in actions.buy.after and view.buys_left() > 0
    if ceil(len(missing) / int(actions.buy.limit)) != rounds_left + can_still_buy:
        return None
    shortfall = _shopping(view.table, missing, len(missing))[0] - player.energy
    # Never give up as many fish as the brood is likely to bring.
    spare = min(player.fish[view.aim] - view.table.edition.floor, ceil(species.mean_brood) - 1)
    affordable = 0 < shortfall <= spare * actions.exchange.energy_for(species)
    return view.decision.find("exchange", view.aim) if affordable else None


def trim_to_a_ratio(view: Outlook) -> Option | None:
    if not view.table.edition.every_species:
        return None
    exchanges = (option for option in view.decision.options if option.verb == "exchange")
    return next(
        (o for o in exchanges if aims.pays_to_lose(view.decision, view.table, o.target)), None
    )


def take_what_is_dear(view: Outlook) -> Option | None:
    best, best_worth = None, -1
    wanted, prices = view.wanted(), view.table.prices
    stock = cast("dict[str, int]", view.table.bank)
    for option in view.decision.options:
        resource = option.target
        if (worth := prices[stock[resource]] + _NEEDED * (resource in wanted)) > best_worth:
            best, best_worth = option, worth
    return best


def take_on_the_leader(view: Outlook) -> Option | None:
    options, seat = view.decision.options, view.decision.seat
    in_turn_order = options[seat:] + options[:seat]
    return max(in_turn_order, key=lambda option: view.table.players[int(option.target)].points)


def play_the_best_card(view: Outlook) -> Option | None:
    def advantage(option: Option) -> float:
        after = preview_card(view.table, view.decision.seat, option.target)
        values = [_value(after.table, player) for player in after.table.players]
        free_picks = sum(task.kind == "gift" for task in after.tasks)
        return values.pop(view.decision.seat) + INGREDIENT_VALUE * free_picks - fmean(values)

    return max(view.decision.options, key=advantage)


def seek_a_trade(view: Outlook) -> Option | None:
    for option in view.decision.options:
        if option.verb == "trade":
            partner = view.table.players[int(option.target)]
            theirs = view.table.edition.species[partner.species]
            for give, get in swaps(view.player, partner):
                if _helps(view.player, view.species, give, get) and _helps(
                    partner, theirs, get, give
                ):
                    return option
    return None


def swap_what_is_spare(view: Outlook) -> Option | None:
    for option in view.decision.options:
        if option.target and _helps(view.player, view.species, *swapped(option.target)):
            return option
    return view.decision.find("refuse")


def _helps(player: Player, species: Species, give: Resource, get: Resource) -> bool:
    return get in player.missing(species) and player.resources[give] > species.recipe.get(give, 0)


def _shopping(table: Table, basket: Basket, most: int) -> tuple[int, Resource | None]:
    """The cost of the cheapest `most` of the basket, and which of them to buy first."""
    prices, stock, priced = table.prices, table.bank.copy(), []
    for resource in basket:
        priced.append((prices[left := stock[resource]], resource))
        # Each purchase leaves the next of its kind dearer.
        stock[resource] = left and left - 1
    priced.sort()
    cost = 0
    for price, _ in priced[:most]:
        cost += price
    return cost, priced[0][1] if priced and most else None


def _value(table: Table, player: Player) -> float:
    missing = player.missing(table.edition.species[player.species])
    net_energy = player.energy - _shopping(table, missing, len(missing))[0]
    return player.points + ENERGY_VALUE * net_energy - INGREDIENT_VALUE * len(missing)
