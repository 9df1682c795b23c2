"""The rules, taught one at a time as each first comes up."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from fishlab.engine.decisions import Decision
from fishlab.engine.mechanisms import patches
from fishlab.engine.table import Table
from fishlab.game.match import Match
from fishlab.game.wording import counted, listed


class Tip(NamedTuple):
    id: str
    text: str


def next_tip(decision: Decision, table: Table, seen: Collection[str]) -> Tip | None:
    tips = _turn_tips(decision, table) if decision.kind == "action" else _task_tips(decision)
    return next((tip for tip in tips if tip.id not in seen), None)


def tips_shown(matches: Iterable[Match]) -> set[str]:
    """The tips that the humans in these games have already been given."""
    seen: set[str] = set()
    for match in matches:
        replay = Match(match.setup)
        for step in match.steps:
            decision, table = replay.state.decision, replay.state.table
            if step.seat in match.humans and decision and (tip := next_tip(decision, table, seen)):
                seen.add(tip.id)
            replay.choose(step.choice)
    return seen


def _turn_tips(decision: Decision, table: Table) -> Iterator[Tip]:
    edition, player = table.edition, table.players[decision.seat]
    actions = edition.actions
    if edition.goals:
        yield Tip(
            "goal-cards",
            "You keep every species, and may breed any. Be first to meet a goal card to score it.",
        )
    yield Tip(
        "goal",
        "Fish score points. To breed you need a whole recipe of resources. Get one that you need.",
    )
    if decision.find("reproduce"):
        yield Tip("reproduce", "Your recipe is complete! Reproduce to spend it and roll for young.")
    if edition.reef and not table.actions_taken:
        yield from _reef_tips(decision, table)
    if not any(player.fish.values()):
        yield Tip(
            "no-fish",
            "No fish left, but you can still reproduce: larvae drift in from other reefs."
            " (A real Banggai cardinalfish has no drifting larvae to do this.)",
        )
    if table.ending or table.round == edition.end.rounds:
        yield Tip("last-round", "This is the last round. Energy scores nothing, but breaks a tie.")
    if table.actions_taken[-1:] == ("gather",) and actions.gather.draws_card and not edition.reef:
        yield Tip("card", "Gathering drew an event card. Read what it did, and its real story.")
    if table.actions_taken == ("buy",) and decision.find("buy"):
        yield Tip("buy-again", f"You may buy up to {actions.buy.limit} resources in one turn.")
    if table.actions_taken:
        yield Tip("end-turn", "End your turn when you are done. The feed shows what the others do.")
        if decision.find("exchange"):
            yield Tip(
                "exchange", "Exchange trades a fish for energy. It costs points, so think first."
            )
        return
    yield Tip(
        "gather",
        f"Begin each turn with one move: {listed(actions.following('start'), 'or')}."
        + " Short of energy? Gathering gives you more." * bool(actions.gather.energy),
    )
    if decision.find("compete") and (rule := actions.compete):
        yield Tip(
            "compete",
            f"You can challenge a neighbour who is ahead. Any die of {rule.wins_on} or more wins"
            f" you {counted(rule.loot, 'resource')}. The loser gives up a fish or"
            f" {rule.penalty_energy} energy.",
        )
    if not edition.bank.charges:
        return
    yield Tip("prices", "Everyone buys from one reef, cheapest column first, so prices rise.")
    if not all(table.bank.values()):
        yield Tip("ocean", "The reef has run out of a resource. The open ocean has it, at a price.")


def _reef_tips(decision: Decision, table: Table) -> Iterator[Tip]:
    player, rules, line = table.players[decision.seat], table.reef, patches.collapse_line(table)
    if line is not None and table.coral <= 2 * line:
        yield Tip("collapse", f"If a round ends with {line} coral or fewer in all, everyone loses.")
    if decision.find("protect") and patches.seaweed(table, player) >= table.grazers:
        yield Tip(
            "protect",
            "Seaweed spreads on a patch that has more of it than there are grazers. Protecting"
            " adds a grazer, which helps everyone.",
        )
    if patches.shelter(table, player.coral) - player.points < rules.shelter:
        yield Tip("full", "Your patch is nearly full. More fish will need more coral first.")
    if "bleached" in table.markers:
        yield Tip("bleached", "Bleached coral is still alive, but another heatwave now would kill.")
    yield Tip(
        "shelter",
        f"Each of your coral shelters {counted(rules.shelter, 'point')} of fish, and catches the"
        " sunlight that feeds them. Lose coral and you lose fish.",
    )


def _task_tips(decision: Decision) -> Iterator[Tip]:
    if decision.kind == "event":
        yield Tip("event", "You took a column’s last token. The card you leave is shuffled back.")
    elif decision.kind == "penalty":
        yield Tip("penalty", "The loser of a challenge pays, with energy only if they have enough.")
    elif decision.kind == "throw":
        yield Tip("throw", "Throws stay hidden until both are in. A tie is thrown again.")
