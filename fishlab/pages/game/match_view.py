"""A match as one screen sees it: the board while it runs, the results once it is over."""

from abc import ABC, abstractmethod
from typing import Any

from fishlab.charts.curves import Chart
from fishlab.engine.decisions import Decision
from fishlab.engine.happenings import Happening
from fishlab.engine.mechanisms import mechanisms_of
from fishlab.game import telling
from fishlab.game.bots import advisor, hint
from fishlab.game.history import History
from fishlab.game.match import Match
from fishlab.game.telling import Entry
from fishlab.pages import markup
from fishlab.pages.actions import Actions, action, actions_of, one_of
from fishlab.pages.background import Background
from fishlab.pages.game.result import result_values
from fishlab.pages.game.round_by_round import RoundByRound
from fishlab.pages.game.sight import Sight
from fishlab.pages.game.turn_by_turn import TurnByTurn
from fishlab.pages.game.watching import Watching
from fishlab.pages.game.what_if import WhatIfDialog
from fishlab.pages.page import Frame
from fishlab.pages.shared.charts import charts_shown, specs_of
from fishlab.words import _, language
from fishlab.words.content import translated

# Empty for none. A mechanism's own goes by its name.
_DIALOGS = "", "rules", "feed", "tables", "what-if", "species"


class MatchView(ABC):
    """`mine` are the seats played at this screen. A subclass makes their moves."""

    # Whether each beat stays until a button is pressed.
    waits_for_next = False

    def __init__(
        self, match: Match, mine: list[int], tips_seen: set[str], background: Background
    ) -> None:
        """`tips_seen` is shared with the caller, so that a second game does not teach again."""
        self.match, self.mine = match, mine
        self._tips_seen, self._background = tips_seen, background
        self._you = mine[0] if len(mine) == 1 else None
        self._showing = (RoundByRound if match.edition.part("web") else TurnByTurn)(
            match, self._you
        )
        self._happenings: list[Happening] = []
        self._history = History(match.opening_table, ())
        self._card_entry: Entry | None = None
        self._dialog = self._species_read = ""
        self._what_if = WhatIfDialog(match, mine, background)
        self._watching, self._hinting = Watching(), False
        self._refresh()

    @abstractmethod
    def _private_goals(self) -> tuple[str, ...]:
        """Those that may be on show just now."""

    @abstractmethod
    def _why_no_undo(self) -> str:
        """Empty if the last move can be taken back."""

    def poll(self) -> bool:
        if (beat := self._watching.beat) and not self._dialog:
            return self._watching.poll(self._showing.beat(beat)["lasts_ms"])
        return bool(self._dialog == "what-if" and self._what_if.run and self._what_if.run.poll())

    def actions(self) -> Actions:
        what_if = None if self.match.state.decision else self._what_if
        return actions_of(self, self._watching, what_if)

    def render(self, template: str, has_dialogs: bool = True, **surroundings: Any) -> Frame:
        """`template` is the page around the game. It sets `toolbar` and includes the `scene`."""
        values = self._values(has_dialogs)
        specs = specs_of(values["charts"]) if values["scene"] == "result" else {}
        html = markup.render(template, **values, **surroundings)
        frame = Frame(html, specs, announcement="" if self._dialog else values["said"].strip())
        if values["watching"] and not (self._dialog or self._watching.is_paused):
            frame.poll_ms = values["lasts_ms"]
        if (charts := values["what_if"].get("charts")) and self._what_if.run:
            frame.charts.update(specs_of(charts))
            frame.poll_ms = self._what_if.run.poll_ms
        return frame

    @action("watch-again")
    def _watch_again(self) -> None:
        self._watch_from(self._last_turn_ended(), is_paused=True)

    @action("hint")
    def _ask_for_hint(self) -> None:
        self._hinting = True

    @action("read-card")
    def _read_card(self, place: int) -> None:
        cards = {entry.place: entry for entry in self._showing.entries if entry.card}
        self._card_entry, self._dialog = cards[one_of(cards, place)], "card"

    @action("open")
    def _open(self, dialog: str = "", species: str = "") -> None:
        own = (one.name for one in mechanisms_of(self.match.edition))
        one_of([*_DIALOGS, *own], dialog)
        if dialog == "species":
            self._species_read = one_of(self.match.edition.species, species)
        self._dialog = dialog

    def _refresh(self) -> None:
        self._narrate()
        self._clear_the_way()

    def _narrate(self) -> None:
        """Unless a move has been undone, only what is new is gone through."""
        told, self._happenings = self._happenings, list(self.match.happenings())
        if self._happenings[: len(told)] == told:
            self._history.extend(self._happenings[len(told) :])
        else:
            told, self._history = [], self.match.history()
        self._showing.follow(self.match, self._happenings, len(told))
        self._latest_charts: dict[tuple[bool, str], dict[str, Chart]] = {}
        self._hinting = False

    def _clear_the_way(self) -> None:
        self._dialog = ""
        self._watching.begin([], is_paused=False)

    def _watch_from(self, start: int, is_paused: bool = False) -> None:
        self._watching.begin(self._showing.beats(start), is_paused or self.waits_for_next)

    def _last_turn_ended(self) -> int:
        """That of the seat here that is to decide, or else of any seat here."""
        decision = self._own_decision
        return self._showing.last_seen_by([decision.seat] if decision else self.mine)

    @property
    def _own_decision(self) -> Decision | None:
        decision = self.match.state.decision
        return decision if decision and decision.seat in self.mine else None

    def _values(self, has_dialogs: bool) -> dict[str, Any]:
        """For the templates. `said` is for a screen reader."""
        match, dialog = self.match, self._dialog if has_dialogs else ""
        beat, decision, since = self._watching.beat, match.state.decision, self._last_turn_ended()
        values: dict[str, Any] = {
            "match": match,
            "edition": translated(match.edition),
            "table": match.state.table,
            "before": None,
            "screens": self._showing.screens,
            "watching": beat and self._watching,
            "dialog": dialog,
            "card_entry": self._card_entry,
            "species_read": self._species_read,
            "what_if": self._what_if.values() if dialog == "what-if" else {},
            "deciding": decision and decision.seat,
            "seed": match.setup.seed,
        }
        values |= self._showing.values(since)
        if beat:
            values |= {"scene": "game", "panel": f"{values['screens']}watching"}
            values |= self._showing.beat(beat)
        else:
            values |= self._turn(decision, since) if decision else self._result()
        return values | {
            "charts": self._charts(beat),
            "sight": Sight(
                values["table"],
                match.setup.seats,
                values["deciding"],
                self._you,
                values["before"],
                self._private_goals(),
                values.get("can_peek", False),
            ),
        }

    def _turn(self, decision: Decision, since: int) -> dict[str, Any]:
        table, tip = self.match.state.table, self._tip()
        headline = self._headline(decision)
        is_fresh = decision.kind == "action" and not table.actions_taken
        changes = self._showing.changes(since if is_fresh else len(self._happenings), decision.seat)
        # Beats that were watched to the end have been read out already.
        news = changes["recap"] if self._watching.has_run_out else self._showing.news_in_words()
        said = f"{news} {headline} {tip.text if tip else ''}"
        if advice := hint(decision, table) if self._hinting else None:
            move = telling.label(advice[0], table, decision.seat) if advice[0] else _("any")
            said = _("Hint: {move}. {reason}", move=move, reason=advice[1])
        return changes | {
            "scene": "game",
            "panel": f"{self._showing.screens}moves",
            "said": said,
            "decision": decision,
            "acting": table.turn,
            "headline": headline,
            "buttons": telling.buttons(decision, table),
            "focused": telling.likeliest(decision),
            "advice": advice,
            "advisor": advisor(table.edition),
            "tip": tip,
            "handing_over": False,
            "quoting": "",
            # A key that was meant for Skip must not make a move.
            "rests_focus": self._watching.has_run_out,
            "no_undo": self._why_no_undo(),
        }

    def _headline(self, decision: Decision) -> str:
        table = self.match.state.table
        return f"{telling.seat_names(table)[decision.seat]}: {telling.prompt(decision, table)}"

    def _result(self) -> dict[str, Any]:
        values = result_values(self.match, self.mine)
        news = self._showing.news_in_words()
        said = f"{news} {_('Game over.')} {values['headline']} {values['decided']}"
        return values | {"scene": "result", "said": said}

    def _charts(self, beat: range | None) -> dict[str, Chart]:
        match, is_live = self.match, bool(beat or self.match.state.decision)
        if beat and (end := self._showing.graphed_until(beat)) < len(self._happenings):
            history = History(match.opening_table, self._happenings[:end])
            return charts_shown(history, match.edition, is_live, self._you)
        # At a table, every seat's pick brings a frame with the same ones.
        if (key := (is_live, language())) not in (drawn := self._latest_charts):
            drawn[key] = charts_shown(self._history, match.edition, is_live, self._you)
        return drawn[key]

    def _tip(self) -> telling.Tip | None:
        decision, table = self._own_decision, self.match.state.table
        return telling.next_tip(decision, table, self._tips_seen) if decision else None
