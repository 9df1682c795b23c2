"""A match on screen: the board while it runs, the results once it is over."""

from collections.abc import Callable
from typing import Any, Literal

from fishlab.charts.curves import CHARTS, Chart
from fishlab.engine.decisions import Decision
from fishlab.engine.scoring import measures, standings
from fishlab.game.bots import hint
from fishlab.game.match import Match
from fishlab.game.narration import Entry, Narrator
from fishlab.game.wording import listed, sentence
from fishlab.pages import markup
from fishlab.pages.actions import Actions, action, actions_of, one_of
from fishlab.pages.background import Background
from fishlab.pages.game import coach, moves
from fishlab.pages.game.bot_turns import play_bots
from fishlab.pages.game.what_if import WhatIfDialog
from fishlab.pages.page import Frame
from fishlab.pages.shared.charts import LIVE_CHARTS, specs_of
from fishlab.refusal import Refusal

_ENERGY_CHARTS = ("energy", "ledger")
# Empty for none.
_Dialog = Literal["", "rules", "feed", "tables", "what-if", "goals", "species"]


class Tabletop:
    def __init__(
        self,
        match: Match,
        tips_seen: set[str],
        background: Background,
        on_move: Callable[[], None] = lambda: None,
    ) -> None:
        """`tips_seen` is shared with the caller, so that a second game does not teach again."""
        self.match, self._on_move = match, on_move
        self._tips_seen, self._background = tips_seen, background
        play_bots(match, background)
        humans, players = match.humans, match.state.table.players
        self._names = ["you" if [s] == humans else p.name for s, p in enumerate(players)]
        self._narrator = Narrator(match.edition, self._names)
        self._entries: list[Entry] = []
        self._card_entry: Entry | None = None
        self._dialog: _Dialog | Literal["card"] = ""
        self._species_read = ""
        self._what_if = WhatIfDialog(match, background)
        self._peeking = False
        self._refresh()

    def poll(self) -> bool:
        return bool(self._dialog == "what-if" and self._what_if.run and self._what_if.run.poll())

    def actions(self) -> Actions:
        return actions_of(self, None if self.match.state.decision else self._what_if)

    def render(self, template: str, has_dialogs: bool = True, **surroundings: Any) -> Frame:
        """`template` is the page around the game. It sets `toolbar` and includes the `scene`."""
        values, said = self._values(has_dialogs)
        specs = specs_of(values["charts"], is_live=values["scene"] == "game")
        html = markup.render(template, **values, **surroundings)
        frame = Frame(html, specs, announcement="" if self._dialog else said.strip())
        if (chart := values["what_if"].get("chart")) and self._what_if.run:
            frame.charts["what-if"], frame.poll_ms = chart.spec, self._what_if.run.poll_ms
        return frame

    def render_part(self, part: str, has_dialogs: bool) -> Frame:
        frame = self.render("game/part", has_dialogs, part=part)
        frame.charts = frame.charts if part == "curves" else {}
        frame.announcement = frame.announcement if part == "board" else ""
        return frame

    @action("choose")
    def choose(self, option_id: str) -> None:
        tip = self._tip()
        self.match.choose(option_id)
        play_bots(self.match, self._background)
        if tip:
            self._tips_seen.add(tip.id)
        self._moved()

    @action("undo")
    def _undo(self) -> None:
        if (point := self.match.fair_undo_point()) is None:
            raise Refusal(self._undo_limit())
        self.match.rewind(point)
        self._moved()

    @action("hint")
    def _ask_for_hint(self) -> None:
        self._hinting = True

    @action("peek")
    def _peek(self) -> None:
        self._peeking = not self._peeking

    @action("take-device")
    def _take_device(self) -> None:
        self._has_device = True

    @action("read-card")
    def _read_card(self, entry: int) -> None:
        cards = [number for number, one in enumerate(self._entries) if one.card]
        self._card_entry, self._dialog = self._entries[one_of(cards, entry)], "card"

    @action("open")
    def _open(self, dialog: _Dialog, species: str = "") -> None:
        if dialog == "species":
            self._species_read = one_of(self.match.edition.species, species)
        self._dialog = dialog

    def _moved(self) -> None:
        self._refresh()
        self._on_move()

    def _refresh(self) -> None:
        before, self._entries = self._entries, self._narrator.entries(self.match.happenings())
        self._news = [e for i, e in enumerate(self._entries) if before[i : i + 1] != [e]]
        self._dialog = ""
        self._hinting = self._peeking = self._has_device = False

    def _values(self, has_dialogs: bool) -> tuple[dict[str, Any], str]:
        """For the templates, with what a screen reader should say."""
        match, dialog = self.match, self._dialog if has_dialogs else ""
        decision = match.state.decision
        scene, said = self._turn(decision) if decision else self._result()
        return scene | {
            "match": match,
            "edition": match.edition,
            "table": match.state.table,
            "names": self._names,
            "entries": self._entries,
            "outcome": self._narrator.outcome,
            "charts": self._charts(),
            "dialog": dialog,
            "card_entry": self._card_entry,
            "species_read": self._species_read,
            "what_if": self._what_if.values() if dialog == "what-if" else {},
            "private_goals": self._private_goals(),
        }, said

    def _turn(self, decision: Decision) -> tuple[dict[str, Any], str]:
        table, tip = self.match.state.table, self._tip()
        name = table.players[decision.seat].name
        headline = f"{name}: {moves.prompt(decision, table)}"
        if handing_over := self._is_secret_throw() and not self._has_device:
            headline = f"Pass the device to {name}."
        said = f"{self._news_in_words()} {headline} {tip.text if tip else ''}"
        if advice := hint(decision, table) if self._hinting else None:
            said = f"Hint: {advice[0].label if advice[0] else 'any'}. {advice[1]}"
        return {
            "scene": "game",
            "decision": decision,
            "headline": headline,
            "buttons": moves.buttons(decision, table),
            "focused": moves.likeliest(decision),
            "advice": advice,
            "tip": tip,
            "handing_over": handing_over,
            "is_secret_throw": self._is_secret_throw(),
            "news": self._news,
            "no_undo": self._undo_limit() if self.match.fair_undo_point() is None else "",
        }, said

    def _result(self) -> tuple[dict[str, Any], str]:
        table, headline = self.match.state.table, self._verdict()
        ranking = [(row, measures(table, table.players[row.seat])) for row in standings(table)]
        said = f"{self._news_in_words()} Game over. {headline}"
        return {"scene": "result", "headline": headline, "ranking": ranking}, said

    def _charts(self) -> dict[str, Chart]:
        match, history = self.match, self.match.history()
        return {
            name: CHARTS[name](history, match.edition)
            for name in (LIVE_CHARTS if match.state.decision else CHARTS)
            if match.edition.bank.charges or name not in _ENERGY_CHARTS
        }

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

    def _undo_limit(self) -> str:
        secrets = self.match.edition.deal.private and self.match.humans[1:]
        return "Undo stops at the last die or card revealed" + (
            ", and at another player’s move." if secrets else "."
        )

    def _tip(self) -> coach.Tip | None:
        decision, table = self.match.state.decision, self.match.state.table
        return coach.next_tip(decision, table, self._tips_seen) if decision else None

    def _news_in_words(self) -> str:
        # After a reload the whole game is new; the last few entries are enough.
        recent = self._news[-12:]
        return " ".join(f"{e.text} {self._narrator.outcome(e)}".strip() for e in recent)

    def _verdict(self) -> str:
        winners = list(self.match.state.table.winners or ())
        if winners[1:]:
            return sentence(f"{listed(self._names[seat] for seat in winners)} share the win!")
        return "You win!" if winners == self.match.humans else f"{self._names[winners[0]]} wins!"
