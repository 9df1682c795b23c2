"""Small pieces of English shared by the narration, the cards and the charts."""

from collections.abc import Iterable
from itertools import groupby
from math import gcd
from typing import get_args

from fishlab.engine.edition import (
    BreedNeed,
    BroodNeed,
    Card,
    Edition,
    Effect,
    Marker,
    Need,
    OwnNeed,
    PointsNeed,
    RatioNeed,
    Reef,
    SchoolNeed,
    Who,
)
from fishlab.engine.mechanisms.contests import ContestEffect
from fishlab.engine.mechanisms.events import EnergyEffect, FishEffect
from fishlab.engine.mechanisms.market import BankEffect, GiftEffect, HandEffect
from fishlab.engine.mechanisms.patches import GrazersEffect, MarkerEffect, PatchEffect, ReefStep

_TONES = {"protection": "help", "nature": "nature", "contest": "contest"}
REEF_STEPS: tuple[ReefStep, ...] = get_args(ReefStep)
# Each completes "the reef is…".
MARKERS: dict[Marker, str] = {"bleached": "bleached", "sour": "acidified", "reserve": "a reserve"}


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def signed(number: float, places: int = 0) -> str:
    text = f"{number:+.{places}f}".replace("-", "−")
    return text if round(number, places) else text[1:]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def tone(card: Card) -> str:
    """Whether a card is a threat, help, nature or a contest."""
    return _TONES.get(card.family, "threat")


def card_rules(card: Card, edition: Edition) -> str:
    sentences: list[str] = []
    for (when, unless), alike in groupby(card.effects, lambda one: (one.when, one.unless)):
        conditions = [f"if the reef is already {MARKERS[when]}"] if when else []
        conditions += [f"unless the reef is {MARKERS[unless]}"] if unless else []
        said = [_effect(effect, edition) for effect in alike]
        if conditions:
            joined = listed(one.removesuffix(".") for one in said)
            said = [f"{', '.join(conditions)}, {joined}."]
        sentences += map(sentence, said)
    return " ".join(sentences) or "Nothing happens."


def marker_rules(marker: Marker, edition: Edition) -> str:
    """What it means for the players, as the end of a sentence."""
    if edition.reef and marker in edition.reef.no_growth_while:
        return "coral does not grow by itself"
    cards = edition.cards.values()
    stopped = {card.family for card in cards if any(e.unless == marker for e in card.effects)}
    return f"{listed(sorted(stopped))} cards are blocked" if stopped else ""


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


def _effect(effect: Effect, edition: Edition) -> str:
    """Without its first capital, as a condition may come before it."""

    def change(who: Who, amount: int, thing: str) -> str:
        verb = "gain" if amount >= 0 else "lose"
        if who == "all":
            subject = f"everyone {verb}s"
        elif who == "drawer":
            subject = f"the drawer {verb}s"
        else:
            names = [edition.species[species].short_name for species in who] or ["nobody"]
            subject = f"{listed(names)} {verb}{'' if len(names) > 1 else 's'}"
        return f"{subject} {abs(amount)} {thing}."

    match effect:
        case BankEffect(resource, amount):
            return f"the reef {_gains(amount)} {abs(amount)} {resource}."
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
            return f"the drawer takes any {counted(amount, 'resource')}, free."
        case ContestEffect(prize, amount):
            stake = f"up to {amount} energy" if prize == "energy" else counted(amount, "resource")
            return f"rock-paper-scissors with a rival. The winner takes {stake} from the loser."
        case PatchEffect(amount, 1):
            return f"every patch {_gains(amount)} {abs(amount)} coral."
        case PatchEffect(amount, roll):
            return f"each patch that rolls {roll} or more {_gains(amount)} {abs(amount)} coral."
        case GrazersEffect(amount):
            return f"the reef {_gains(amount)} {counted(abs(amount), 'grazer')}."
        case MarkerEffect(marker, 0):
            return f"the reef is no longer {MARKERS[marker]}."
        case MarkerEffect(marker, rounds):
            meaning = (rules := marker_rules(marker, edition)) and f", so {rules}"
            return f"the reef is {MARKERS[marker]} for {counted(rounds, 'round')}{meaning}."
    raise NotImplementedError(effect)


def _gains(amount: int) -> str:
    return "gains" if amount >= 0 else "loses"


def reef_step_rules(step: ReefStep, reef: Reef) -> str:
    match step:
        case "events":
            return "Any card still face down is played, without its gift or contest."
        case "grazing":
            states = [MARKERS[marker] for marker in reef.no_growth_while]
            unless = f", unless the reef is {listed(states, 'or')}" if states else ""
            return (
                "A patch with more seaweed than there are grazers loses 1 coral."
                f" Any other gains 1{unless}."
            )
        case "restocking":
            return f"Each patch with {reef.restocks_from} or more coral adds the scarcest resource."
        case "shelter":
            return (
                f"Each coral shelters {counted(reef.shelter, 'point')} of fish. The rest are lost."
            )
        case "feeding":
            return (
                f"Sunlight brings 1 energy for every {reef.sunlight} coral, and fish burn 1 for"
                f" every {counted(reef.upkeep, 'point')}. Each energy short costs a fish."
            )
