"""House rules: a short text such as "trading,rounds:12", and the overrides that it stands for."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from fishlab.engine.edition import Edition
from fishlab.refusal import Refusal
from fishlab.words import Phrase, _


class HouseRule(NamedTuple):
    label: Phrase
    # Empty for a rule that is simply on or off.
    numbers: range = range(0)
    applies_to: Callable[[Edition], object] = lambda edition: True
    # A food web has no turns or resources, and each species has a floor of its own.
    suits_a_food_web: bool = False

    def can_be_played_in(self, edition: Edition) -> bool:
        return self.suits_a_food_web or not edition.part("web")

    def is_offered_in(self, edition: Edition) -> bool:
        return self.can_be_played_in(edition) and bool(self.applies_to(edition))


HOUSE_RULES = {
    "extra-competition": HouseRule(
        Phrase("Competing is an extra action"), applies_to=lambda edition: edition.actions.compete
    ),
    "trading": HouseRule(Phrase("Trade one resource per turn")),
    "rotate": HouseRule(
        Phrase("The first player rotates"),
        applies_to=lambda edition: not edition.rotate_first_player,
    ),
    "buys": HouseRule(
        Phrase("Purchases per turn"), range(1, 5), lambda edition: edition.actions.buy
    ),
    # It would cut a script short, and stored games replay it that way. The editor moves a script.
    "rounds": HouseRule(
        Phrase("Round limit"),
        range(1, 41),
        lambda edition: not edition.scheduled_cards,
        suits_a_food_web=True,
    ),
    "floor": HouseRule(Phrase("Population floor"), range(1, 4)),
}
Chosen = dict[str, int]


def parse(text: str) -> Chosen:
    if not isinstance(text, str):
        raise Refusal(f'House rules are one text, such as "trading,rounds:12", not {text!r}.')
    chosen: Chosen = {}
    for name, number in re.findall(r"([^\s,;:=]+)(?:\s*[:=]\s*([^\s,;]*))?", text[:200].lower()):
        if name not in HOUSE_RULES:
            raise Refusal(
                Phrase(
                    "There is no house rule {name}. Choose from: {known}.",
                    name=repr(name),
                    known=", ".join(HOUSE_RULES),
                )
            )
        numbers = HOUSE_RULES[name].numbers
        if numbers and not (number.isdecimal() and int(number) in numbers):
            raise Refusal(
                Phrase(
                    "The house rule {name} needs a number from {low} to {high},"
                    " as in {name}:{high}.",
                    name=name,
                    low=numbers[0],
                    high=numbers[-1],
                )
            )
        if number and not numbers:
            raise Refusal(
                Phrase(
                    "The house rule {name} takes no number. Leave it out to turn it off.", name=name
                )
            )
        chosen[name] = int(number or 1)
    return {name: chosen[name] for name in HOUSE_RULES if name in chosen}


def as_text(chosen: Chosen) -> str:
    rules = ((name, rule) for name, rule in HOUSE_RULES.items() if name in chosen)
    return ",".join(f"{name}:{chosen[name]}" if rule.numbers else name for name, rule in rules)


def in_words(text: str) -> list[str]:
    rules = ((HOUSE_RULES[name], number) for name, number in parse(text).items())
    return [
        _("{rule}: {number}", rule=rule.label, number=number) if rule.numbers else rule.label()
        for rule, number in rules
    ]


def changed(chosen: Chosen, setting: str) -> Chosen:
    """After a form's "name:value", where an empty value turns the rule off."""
    name, _, value = setting.partition(":")
    rest = {key: number for key, number in chosen.items() if key != name}
    takes_number = name in HOUSE_RULES and HOUSE_RULES[name].numbers
    return rest | (parse(setting if takes_number else name) if value else {})


def playable(chosen: Chosen, edition: Edition) -> Chosen:
    return {name: n for name, n in chosen.items() if HOUSE_RULES[name].can_be_played_in(edition)}


def checked(chosen: Chosen, edition: Edition) -> Chosen:
    for name in chosen:
        if not HOUSE_RULES[name].can_be_played_in(edition):
            raise Refusal(
                Phrase(
                    "The house rule {name} means nothing in a food web."
                    " It is for the other editions, such as classroom.",
                    name=name,
                )
            )
    return chosen


def overrides(chosen: Chosen, edition: Edition) -> dict[str, Any]:
    checked(chosen, edition)
    actions: dict[str, Any] = {}
    if "extra-competition" in chosen and edition.actions.compete:
        actions["compete"] = {"extra": True}
    if "trading" in chosen:
        actions["trade"] = {"extra": True}
    if "buys" in chosen and edition.actions.buy:
        actions["buy"] = {"limit": chosen["buys"]}
    must_list_trading = "trading" in chosen and edition.mechanisms
    table = {
        "actions": actions,
        "mechanisms": [*edition.mechanisms, "trading"] if must_list_trading else None,
        "rotate_first_player": "rotate" in chosen,
        "floor": chosen.get("floor"),
        "end": {"rounds": chosen["rounds"]} if "rounds" in chosen else None,
    }
    return {field: value for field, value in table.items() if value}
