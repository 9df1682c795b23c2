"""Small pieces of English shared by the narration, the cards and the charts."""

from collections.abc import Iterable
from math import gcd

from fishlab.engine.edition import (
    BankEffect,
    BreedNeed,
    BroodNeed,
    Card,
    CardEffect,
    ContestEffect,
    Edition,
    EnergyEffect,
    FishEffect,
    GiftEffect,
    HandEffect,
    Need,
    OwnNeed,
    PointsNeed,
    RatioNeed,
    SchoolNeed,
    Who,
)

_TONES = {"protection": "help", "nature": "nature", "contest": "contest"}


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def signed(number: float, places: int = 0) -> str:
    text = f"{number:+.{places}f}".replace("-", "−")
    return text if round(number, places) else text[1:]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def tone(card: Card) -> str:
    """Whether a card is a threat, help, nature or a contest."""
    return _TONES.get(card.family, "threat")


def card_rules(card: Card, edition: Edition) -> str:
    return " ".join(_effect(effect, edition) for effect in card.effects) or "Nothing happens."


def need_in_words(need: Need, edition: Edition) -> str:
    def name(species: str) -> str:
        return edition.species[species].short_name.lower()

    match need:
        case OwnNeed(fish):
            return f"Own {listed(f'{n} {name(species)}' for species, n in fish.items())}"
        case RatioNeed(fish):
            ratio = ":".join(str(n // gcd(*fish.values())) for n in fish.values())
            least = listed(f"{n} {name(species)}" for species, n in fish.items())
            return f"Own exactly {least}, or more in the ratio {ratio}"
        case SchoolNeed(size):
            return f"Own {size} of one species"
        case PointsNeed(points):
            return f"Own {points} points of fish"
        case BroodNeed(size):
            return f"Roll a brood of {size} or more"
        case BreedNeed(count, among, times):
            which = listed(map(name, among)) if len(among) == count else f"{count} species"
            of = f" of {listed(map(name, among))}" if len(among) > count else ""
            return f"Breed {which}{of}" + (f" {times} times" if times > 1 else "")


def _effect(effect: CardEffect, edition: Edition) -> str:
    def change(who: Who, amount: int, thing: str) -> str:
        verb = "gain" if amount >= 0 else "lose"
        if who == "all":
            subject = f"Everyone {verb}s"
        elif who == "drawer":
            subject = f"The drawer {verb}s"
        else:
            names = [edition.species[species].short_name for species in who] or ["Nobody"]
            subject = f"{listed(names)} {verb}{'' if len(names) > 1 else 's'}"
        return f"{subject} {abs(amount)} {thing}."

    match effect:
        case BankEffect(resource, amount):
            return f"The reef {'gains' if amount >= 0 else 'loses'} {abs(amount)} {resource}."
        case FishEffect(amount, who) if edition.every_species:
            if isinstance(who, str) or not who:
                return change(who, amount, "of each species")
            names = listed(edition.species[species].short_name.lower() for species in who)
            return change("all", amount, f"each of {names}" if who[1:] else names)
        case FishEffect(amount, who):
            return change(who, amount, "fish")
        case EnergyEffect(amount, who):
            return change(who, amount, "energy")
        case HandEffect(resource, amount, who):
            return change(who, amount, resource)
        case GiftEffect(amount):
            return f"The drawer takes any {counted(amount, 'resource')}, free."
        case ContestEffect(prize, amount):
            stake = f"up to {amount} energy" if prize == "energy" else counted(amount, "resource")
            return f"Rock-paper-scissors with a rival. The winner takes {stake} from the loser."
