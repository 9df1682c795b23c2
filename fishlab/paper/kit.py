"""The print-at-home kit: one HTML file that needs nothing else."""

from math import ceil
from pathlib import Path
from typing import Any

from markupsafe import Markup

from fishlab.art.sprite import sprite
from fishlab.engine.edition import Edition
from fishlab.engine.mechanisms.patches import MarkerEffect
from fishlab.engine.table import MAX_SEATS
from fishlab.learning.catalogue import Catalogue
from fishlab.pages import markup
from fishlab.refusal import Refusal

_STYLES = Path(__file__).with_name("kit.css")
# The rules on paper are the very ones that the game shows.
_templates = markup.with_templates_of("paper")
# Beyond the bank's own, for the ocean.
_SPARE_RESOURCES = 12


def kit(edition: Edition, catalogue: Catalogue, has_key: bool = True) -> str:
    for needed in "market", "events", "breeding":
        if edition.mechanisms and needed not in edition.mechanisms:
            raise Refusal(f"{edition.name} does not list {needed}, which the print kit needs.")
    keepers = MAX_SEATS if edition.every_species else 1
    seats = min(MAX_SEATS, len(edition.species))
    tokens: list[tuple[str, str, str, int]] = [
        ("icon", r, "", edition.bank.capacity + _SPARE_RESOURCES) for r in edition.resources
    ]
    most_points = edition.end.points or 20
    if reef := edition.reef:
        most_points = reef.patch * reef.shelter
        life = {"coral": seats * reef.patch, "grazer": reef.most_grazers} | _markers(edition)
        tokens += [("icon", name, "", count) for name, count in life.items()]
    if edition.starting_energy or edition.actions.gather.energy:
        tokens += [("icon", "energy", "1", 32), ("icon", "energy", "5", 16)]
    for key, species in edition.species.items():
        fives = ceil(most_points / species.worth / 5) + 1
        tokens += [("fish", key, "1", 8 + 4 * keepers), ("fish", key, "5", fives + keepers)]
    return _templates.get_template("paper/kit.html.j2").render(
        edition=edition,
        has_key=has_key,
        seats=seats,
        deck=_deck(edition, seats),
        dice=sorted({len(species.brood) for species in edition.species.values()}),
        markers=_markers(edition),
        tokens=[token for *token, count in tokens for _ in range(count)],
        lessons=[
            one
            for one in catalogue.lessons()
            if one.quiz.questions and not one.plan.needs_jupyterlab
        ],
        styles=Markup(_STYLES.read_text("utf-8")),
        sprite=Markup(sprite()),
    )


def kit_without_key(edition: Edition, catalogue: Catalogue) -> str:
    """For a page that students use."""
    return kit(edition, catalogue, has_key=False)


def _deck(edition: Edition, seats: int) -> list[tuple[Markup, Markup]]:
    """Each card's front and back."""
    draw: Any = _templates.get_template("paper/cards.html.j2").make_module({"edition": edition})
    species, back = edition.species, draw.back
    turn = draw.turn_card(), draw.reef_card() if edition.reef else back("Your turn", "end-turn")
    deck = [(draw.species_card(one), draw.species_back(one)) for one in species.values()]
    deck += [(draw.nursery_card(key), back("Nursery", "reproduce")) for key in species]
    deck += [turn] * seats
    for card in edition.cards.values():
        deck += [(draw.event_card(card), back("Event", "card"))] * card.copies
    return deck + [(draw.goal_card(goal), back("Goal", "goal")) for goal in edition.goals.values()]


def _markers(edition: Edition) -> dict[str, int]:
    """The most rounds that each can last. A token stands for a round."""
    most: dict[str, int] = {}
    for effect in (effect for card in edition.cards.values() for effect in card.effects):
        if isinstance(effect, MarkerEffect) and effect.rounds:
            most[effect.marker] = max(most.get(effect.marker, 0), effect.rounds)
    return most
