"""A match on screen: the board while it runs, the results once it is over."""

from typing import Any

from fishlab.charts.curves import CHARTS
from fishlab.charts.style import Spec
from fishlab.engine.scoring import measures, standings
from fishlab.game.bots import hint
from fishlab.game.match import Match
from fishlab.game.narration import Entry, Narrator
from fishlab.game.wording import listed, sentence
from fishlab.panels import coach, markup, moves
from fishlab.panels.page import Frame, Handlers
from fishlab.panels.what_if import WhatIfDialog
from fishlab.refusal import Refusal

_LIVE_CHARTS = ("population", "energy")
_ENERGY_CHARTS = ("energy", "ledger")


class Tabletop:
    """`tips_seen` is shared with the caller, so that a second game does not teach again."""

    def __init__(self, match: Match, tips_seen: set[str]) -> None:
        self.match = match
        self._tips_seen = tips_seen
        match.play_bots()
        humans, players = match.humans, match.state.table.players
        self._names = ["you" if [s] == humans else p.name for s, p in enumerate(players)]
        self._narrator = Narrator(match.edition, self._names)
        self._entries: list[Entry] = []
        self._card_entry: Entry | None = None
        self._what_if = WhatIfDialog(match)
        self._peeking = False
        self._moved()

    def poll(self) -> bool:
        return self._dialog == "what-if" and self._what_if.poll()

    def handlers(self) -> Handlers:
        return {
            "choose": self._choose,
            "undo": self._undo,
            "hint": self._ask_for_hint,
            "read-card": self._read_card,
            "open": self._open,
            "peek": self._peek,
            "take-device": lambda _: setattr(self, "_has_device", True),
            "what-if": self._what_if.remove,
            "what-if-seat": self._what_if.follow,
        }

    def render(self, template: str, **surroundings: Any) -> Frame:
        """`template` is the page around the game. It sets `toolbar` and includes the `scene`."""
        match = self.match
        table, decision = match.state.table, match.state.decision
        history = match.history()
        charts = {
            name: CHARTS[name](history, match.edition)
            for name in (_LIVE_CHARTS if decision else CHARTS)
            if match.edition.bank.charges or name not in _ENERGY_CHARTS
        }
        values: dict[str, Any] = {
            **surroundings,
            "match": match,
            "edition": match.edition,
            "table": table,
            "names": self._names,
            "entries": self._entries,
            "outcome": self._narrator.outcome,
            "charts": charts,
            "dialog": self._dialog,
            "card_entry": self._card_entry,
            "what_if": self._what_if.values() if self._dialog == "what-if" else {},
            "private_goals": self._private_goals(),
        }
        if decision:
            headline = f"{table.players[decision.seat].name}: {moves.prompt(decision, table)}"
            if handing_over := self._is_secret_throw() and not self._has_device:
                headline = f"Pass the device to {table.players[decision.seat].name}."
            advice = hint(decision, table) if self._hinting else None
            tip = self._tip()
            html = markup.render(
                template,
                **values,
                scene="game",
                decision=decision,
                headline=headline,
                buttons=moves.buttons(decision, table),
                advice=advice,
                tip=tip,
                handing_over=handing_over,
                is_secret_throw=self._is_secret_throw(),
                news=self._news,
                no_undo=self._undo_limit() if match.fair_undo_point() is None else "",
            )
            if advice:
                said = f"Hint: {advice[0].label if advice[0] else 'any'}. {advice[1]}"
            else:
                said = f"{self._news_in_words()} {headline} {tip.text if tip else ''}"
        else:
            headline = self._verdict()
            ranking = [(row, measures(table, table.players[row.seat])) for row in standings(table)]
            html = markup.render(
                template, **values, scene="result", headline=headline, ranking=ranking
            )
            said = f"{self._news_in_words()} Game over. {headline}"
        specs = {name: trimmed(name, chart.spec, bool(decision)) for name, chart in charts.items()}
        frame = Frame(html, specs, announcement="" if self._dialog else said.strip())
        if chart := values["what_if"].get("chart"):
            frame.charts["what-if"], frame.poll_ms = chart.spec, self._what_if.poll_ms()
        return frame

    def _private_goals(self) -> tuple[str, ...]:
        """On a shared device they show only on request, and only until the next move."""
        decision = self.match.state.decision
        may_look = decision and (self.match.humans == [decision.seat] or self._peeking)
        return decision.private_goals if decision and may_look else ()

    def _is_secret_throw(self) -> bool:
        """Whether another person at this device has thrown, and is waiting for this throw."""
        match, decision = self.match, self.match.state.decision
        last = match.steps[-1] if match.steps else None
        is_waiting = last and last.choice.startswith("throw:") and not last.happenings
        return bool(decision and last and is_waiting and last.seat in match.humans)

    def _peek(self, _: str) -> None:
        self._peeking = not self._peeking

    def _choose(self, option_id: str) -> None:
        tip = self._tip()
        self.match.choose(option_id)
        self.match.play_bots()
        if tip:
            self._tips_seen.add(tip.id)
        self._moved()

    def _undo(self, _: str) -> None:
        if (point := self.match.fair_undo_point()) is None:
            raise Refusal(self._undo_limit())
        self.match.rewind(point)
        self._moved()

    def _undo_limit(self) -> str:
        secrets = self.match.edition.deal.private and self.match.humans[1:]
        return "Undo stops at the last die or card revealed" + (
            ", and at another player’s move." if secrets else "."
        )

    def _ask_for_hint(self, _: str) -> None:
        self._hinting = True

    def _read_card(self, index: str) -> None:
        self._card_entry, self._dialog = self._entries[int(index)], "card"

    def _open(self, dialog: str) -> None:
        self._dialog = dialog

    def _moved(self) -> None:
        before, self._entries = self._entries, self._narrator.entries(self.match.happenings())
        self._news = [e for i, e in enumerate(self._entries) if before[i : i + 1] != [e]]
        self._dialog, self._hinting, self._peeking = "", False, False
        self._has_device = False

    def _tip(self) -> coach.Tip | None:
        decision, table = self.match.state.decision, self.match.state.table
        return coach.next_tip(decision, table, self._tips_seen) if decision else None

    def _news_in_words(self) -> str:
        # After a reload the whole game is new; the last few entries are enough.
        recent = self._news[-12:]
        return " ".join(f"{e.text} {self._narrator.outcome(e)}".strip() for e in recent)

    def _verdict(self) -> str:
        winners = [self._names[seat] for seat in self.match.state.table.winners or ()]
        if len(winners) > 1:
            return sentence(f"{listed(winners)} share the win!")
        return "You win!" if winners == ["you"] else f"{winners[0]} wins!"


def trimmed(name: str, spec: Spec, live: bool = False) -> Spec:
    """The page has one key for species and events, which leaves the curves more room."""
    for trace in spec["data"]:
        if name in _LIVE_CHARTS or trace.get("legendgroup") == "events":
            trace["showlegend"] = False
    if live:
        # Fixed margins spare Plotly a second pass on every move.
        layout = spec["layout"]
        layout |= {"showlegend": False, "margin": {"l": 26, "r": 4, "t": 6, "b": 18}}
        for axis in "xaxis", "yaxis":
            layout[axis] |= {"title": None, "automargin": False}
    return spec
