"""What has changed since a seat's last turn, in a sentence or three."""

from collections import Counter
from collections.abc import Iterable, Mapping

from fishlab.engine import happenings as h
from fishlab.engine.mechanisms.market import HandChanged
from fishlab.engine.mechanisms.patches import CoralChanged, GrazersChanged
from fishlab.engine.turns import END_TURN
from fishlab.game.match import Match
from fishlab.game.wording import counted, listed, sentence


def end_of_last_turn(match: Match, seats: Iterable[int]) -> int:
    """The place among the happenings at which any of those seats last ended a turn."""
    wanted = {(seat, END_TURN.id) for seat in seats}
    ends = (n for n, step in enumerate(match.steps) if (step.seat, step.choice) in wanted)
    return match.happened_before(max(ends, default=0))


def recap(happenings: Iterable[h.Happening], seat: int, names: list[str]) -> str:
    """Net changes: all of that seat's, the others' fish, and the reef's life. Then the cards."""
    fish: Counter[int] = Counter()
    own: Counter[str] = Counter({"fish": 0, "coral": 0, "energy": 0})
    coral = grazers = cards = 0
    for happening in happenings:
        match happening:
            case h.FishChanged(whose, _, amount):
                fish[whose] += amount
            case h.EnergyChanged(whose, amount) if whose == seat:
                own["energy"] += amount
            case HandChanged(whose, resource, amount) if whose == seat:
                own[resource] += amount
            case CoralChanged(whose, amount):
                own["coral"] += amount * (whose == seat)
                coral += amount
            case GrazersChanged(amount):
                grazers += amount
            case h.CardPlayed():
                cards += 1
    level = "As many fish were lost as were gained." if fish else "Nobody gained or lost fish."
    own["fish"] = fish.pop(seat, 0)
    life = {"coral": coral, "grazer" if abs(grazers) == 1 else "grazers": grazers}
    changes = [(names[seat], own), ("the whole reef", life)]
    changes += [(names[other], {"fish": amount}) for other, amount in sorted(fish.items())]
    said = [_net(who, amounts) for who, amounts in changes if any(amounts.values())]
    played = [f"{counted(cards, 'card was', 'cards were')} played."] if cards else []
    return " ".join((said or [level]) + played)


def _net(who: str, amounts: Mapping[str, int]) -> str:
    gained = [f"{amount} {thing}" for thing, amount in amounts.items() if amount > 0]
    lost = [f"{-amount} {thing}" for thing, amount in amounts.items() if amount < 0]
    sides = [f"{verb} {listed(one)}" for verb, one in (("gained", gained), ("lost", lost)) if one]
    return sentence(f"{who} {', but '.join(sides)}.")
