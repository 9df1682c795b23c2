"""After a game: what decided it, and one thing for a player to try next time."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import TypeVar

from fishlab.engine import happenings as h
from fishlab.engine.mechanisms import patches
from fishlab.engine.mechanisms.events import Gathered
from fishlab.engine.mechanisms.market import Bought
from fishlab.engine.mechanisms.patches import CoralChanged, Protected, Weeded
from fishlab.engine.scoring import measures, score, score_parts, standings
from fishlab.game.match import Match
from fishlab.game.wording import counted, listed, sentence, signed, times

Own = TypeVar("Own", Bought, Gathered, Protected, Weeded)

_SOURCES_OF_POINTS = {
    "start": "The head start",
    "brood": "Breeding",
    "card": "Event cards",
    "competition": "Challenges",
    "exchange": "Exchanging fish",
    "shelter": "Lack of shelter",
    "upkeep": "Hunger",
    "goals": "Goals",
    "majorities": "Majorities",
    "balance": "The balance bonus",
}
_AFTER_A_LOSS: dict[h.Cause, str] = {
    "shelter": "You lost {} of fish that had no coral to hide in. Weed to make room, and"
    " exchange a fish that has none.",
    "upkeep": "You lost {} of fish to hunger. Before you spend, check what your fish will burn.",
    "exchange": "You exchanged {} of fish. Gathering brings energy and costs no points.",
    "competition": "Lost challenges cost you {} of fish. Keep enough energy to pay with instead.",
}
# About what a wasted move costs, in points, for weighing one piece of advice against another.
_A_MOVE = 2


class Debrief:
    def __init__(self, match: Match, names: list[str]) -> None:
        self._match, self._table, self._names = match, match.state.table, names
        self._happenings = list(match.happenings())
        self._points: list[Counter[str]] = [Counter() for _ in names]
        # By the family of the card that killed it, or "seaweed".
        self._coral_lost: list[Counter[str]] = [Counter() for _ in names]
        family = ""
        for happening in self._happenings:
            match happening:
                case h.CardPlayed(_, card):
                    family = match.edition.cards[card].family
                case h.FishChanged(seat, _, _, points, cause):
                    self._points[seat][cause] += points
                case CoralChanged(seat, amount, cause) if amount < 0:
                    self._coral_lost[seat][family if cause == "card" else "seaweed"] -= amount

    def what_decided_it(self) -> str:
        table, names = self._table, self._names
        if not table.winners:
            return self._why_it_collapsed()
        first, second = standings(table)[:2]
        # One person wants to know why they lost, and not why a bot came second.
        readers = [names.index("you")] if "you" in names else self._match.humans
        rival = readers[0] if len(readers) == 1 and readers[0] not in table.winners else second.seat
        winner, beaten = table.players[first.seat], table.players[rival]
        pair = sentence(listed([names[first.seat], names[rival]]))
        if rival in table.winners:
            return f"{pair} were level on every count."
        if (points := score(table, winner)) == score(table, beaten):
            own, theirs = measures(table, winner), measures(table, beaten)
            decider = next(one for one in table.edition.end.ranking if own[one] != theirs[one])
            return (
                f"{pair} were level on {counted(points, 'point')}, so {decider} decided it:"
                f" {own[decider]} to {theirs[decider]}."
            )
        if winner.coral > beaten.coral and self._is_full(rival):
            return (
                f"Coral decided it. {sentence(names[first.seat])} ended with {winner.coral} and"
                f" {names[rival]} with {beaten.coral}, which had room for no more fish."
            )
        ours, others = self._sources(first.seat), self._sources(rival)
        source = max(_SOURCES_OF_POINTS, key=lambda one: ours[one] - others[one])
        return (
            f"{_SOURCES_OF_POINTS[source]} made the biggest difference: {signed(ours[source])}"
            f" in points for {names[first.seat]}, against {signed(others[source])} for"
            f" {names[rival]}."
        )

    def next_time(self, seat: int) -> str:
        """The advice with the most points behind it."""
        ideas = [*self._about_the_reef(seat), *self._about_losses(seat), *self._about_moves(seat)]
        cost, advice = max(ideas, key=lambda idea: idea[0], default=(0, ""))
        if cost >= _A_MOVE:
            return advice
        bred = f"You bred {times(len(self._table.players[seat].broods))}, and wasted little."
        if seat in (self._table.winners or ()):
            return f"{bred} See if that works for another species, or against Hard bots."
        return f"{bred} Try “What if?” to see how much one threat cost you."

    def _why_it_collapsed(self) -> str:
        lost: Counter[str] = sum(self._coral_lost, Counter())
        causes = listed([f"{n} to {cause}" for cause, n in lost.most_common(3)] or ["none"])
        protected = sum(isinstance(one, Protected) for one in self._happenings)
        care = f"Players protected it {times(protected)}." if protected else "Nobody protected it."
        return f"The reef lost {lost.total()} coral in all, including {causes}. {care}"

    def _sources(self, seat: int) -> Counter[str]:
        sources = self._points[seat].copy()
        sources.update(score_parts(self._table, self._table.players[seat]))
        return sources

    def _is_full(self, seat: int) -> bool:
        table, player = self._table, self._table.players[seat]
        worth = table.edition.species[player.species].worth
        return player.points + worth > patches.shelter(table, player.coral)

    def _own(self, seat: int, kind: type[Own]) -> list[Own]:
        return [one for one in self._happenings if isinstance(one, kind) and one.seat == seat]

    def _about_the_reef(self, seat: int) -> Iterator[tuple[float, str]]:
        if not (self._table.edition.reef and self._table.edition.actions.protect):
            return
        lost, protected = self._coral_lost[seat], len(self._own(seat, Protected))
        # Nothing matters more than that nobody won.
        worth = self._table.reef.shelter if self._table.winners else inf
        if (overgrown := lost["seaweed"]) > 1:
            did = f"protected {times(protected)}" if protected else "never protected"
            yield (
                overgrown * worth,
                f"Seaweed took {overgrown} of your coral, and you {did}. Protect sooner: as"
                " soon as any patch has as much seaweed as there are grazers.",
            )
        elif not self._table.winners:
            weeded = len(self._own(seat, Weeded))
            did = f"weeded {times(weeded)}" if weeded else "never weeded"
            yield (
                worth,
                f"Event cards took {lost.total() - overgrown} of your coral, and you {did}. No move"
                " stops them, so build your coral up while the weather is kind.",
            )

    def _about_losses(self, seat: int) -> Iterator[tuple[float, str]]:
        for cause, advice in _AFTER_A_LOSS.items():
            lost = -self._points[seat][cause]
            yield lost, advice.format(counted(lost, "point"))

    def _about_moves(self, seat: int) -> Iterator[tuple[float, str]]:
        table, player = self._table, self._table.players[seat]
        recipes = {r for species in player.fish for r in table.edition.species[species].recipe}
        bought = self._own(seat, Bought)
        useless = sum(one.resource not in recipes for one in bought)
        yield (
            useless * _A_MOVE / 2,
            f"You bought {counted(useless, 'resource')} that your recipe does not use. Buy only"
            " what it lacks.",
        )
        if limit := table.edition.energy_limit:
            full = sum(not one.energy for one in self._own(seat, Gathered))
            yield (
                full * _A_MOVE,
                f"You gathered {times(full)} with {limit} energy, the most that you can hold."
                " Spend it instead.",
            )
        best = max(len(other.broods) for other in table.players)
        if seat not in (table.winners or ()):
            bred = f"bred {times(len(player.broods))}" if player.broods else "never bred"
            yield (
                (best - len(player.broods)) * _A_MOVE * 1.5,
                f"You {bred}, and another player {times(best)}. Buy what your recipe lacks"
                " whenever you can afford it, and reproduce at once.",
            )
