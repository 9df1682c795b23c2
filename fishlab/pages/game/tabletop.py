"""A match played on one screen, by one person or by several who pass it round."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any, get_args

from fishlab.engine.decisions import Decision
from fishlab.engine.mechanisms.food_web.rules import Move
from fishlab.game import shortcuts
from fishlab.game.match import Match
from fishlab.game.telling import seat_names
from fishlab.pages.actions import action
from fishlab.pages.background import Background
from fishlab.pages.game.bot_turns import play_bots
from fishlab.pages.game.match_view import MatchView
from fishlab.pages.page import Frame
from fishlab.refusal import Refusal
from fishlab.words import _

_SECRET = "throw", *get_args(Move)


class Tabletop(MatchView):
    def __init__(
        self,
        match: Match,
        tips_seen: set[str],
        background: Background,
        on_move: Callable[[], None] = lambda: None,
        stand_in: Callable[[], None] = lambda: None,
    ) -> None:
        """`stand_in` may play on for the person after a move of theirs. That is not acted out."""
        self._stand_in = stand_in
        humans = match.humans
        self._is_new = bool(match.state.decision) and all(s.seat not in humans for s in match.steps)
        self._on_move, self._is_paced = on_move, False
        self._peeking = self._has_device = False
        play_bots(match, background)
        super().__init__(match, humans, tips_seen, background)

    def set_pace(self, is_paced: bool) -> None:
        """Unless it is paced, others' turns pass at once."""
        self._is_paced = is_paced
        if is_paced and self._is_new:
            self._watch_from(self.match.happened_before(0))

    def skip(self) -> None:
        self._watching.skip()

    def render_part(self, part: str, has_dialogs: bool) -> Frame:
        frame = self.render(f"{self._showing.screens}part", has_dialogs, part=part)
        frame.charts = frame.charts if part == "curves" else {}
        frame.announcement = frame.announcement if part == "board" else ""
        return frame

    @action("choose")
    def choose(self, option_id: str) -> None:
        tip, start = self._tip(), len(self._happenings)
        shortcuts.choose(self.match, option_id)
        play_bots(self.match, self._background)
        if tip:
            self._tips_seen.add(tip.id)
        end = self.match.happened_before(len(self.match.steps))
        self._stand_in()
        self._moved()
        if self._is_paced:
            beats = [beat for beat in self._showing.beats(start) if beat.start < end]
            self._watching.begin(beats, self.waits_for_next)

    @action("undo")
    def _undo(self) -> None:
        if (point := self.match.fair_undo_point()) is None:
            raise Refusal(self._why_no_undo())
        self.match.rewind(point)
        self._moved()

    @action("peek")
    def _peek(self) -> None:
        self._peeking = not self._peeking

    @action("take-device")
    def _take_device(self) -> None:
        self._has_device = True

    def _moved(self) -> None:
        self._is_new = self._peeking = self._has_device = False
        self._refresh()
        self._on_move()

    def _turn(self, decision: Decision, since: int) -> dict[str, Any]:
        values = super()._turn(decision, since)
        return values | {
            "handing_over": self._is_handing_over(),
            "can_peek": decision.private_goals and self.mine[1:],
            # No choice may stand out.
            "rests_focus": values["rests_focus"] or self._follows_a_secret(),
        }

    def _headline(self, decision: Decision) -> str:
        if self._is_handing_over():
            return _(
                "Pass the device to {name}.", name=seat_names(self.match.state.table)[decision.seat]
            )
        return super()._headline(decision)

    def _private_goals(self) -> tuple[str, ...]:
        """On a shared device they show only on request, and only until the next move."""
        decision = self.match.state.decision
        may_look = decision and (self.mine == [decision.seat] or self._peeking)
        return decision.private_goals if decision and may_look else ()

    def _is_handing_over(self) -> bool:
        return self._follows_a_secret() and not self._has_device

    def _follows_a_secret(self) -> bool:
        """Whether another person at this device has chosen, and is waiting for this choice."""
        unseen = takewhile(lambda step: not step.happenings, reversed(self.match.steps))
        secret = (step for step in unseen if step.choice.partition(":")[0] in _SECRET)
        return any(step.seat in self.mine for step in secret)

    def _why_no_undo(self) -> str:
        if self.match.fair_undo_point() is not None:
            return ""
        if self.match.edition.deal.private and self.mine[1:]:
            return _("Undo stops at the last die or card revealed, and at another player’s move.")
        return _("Undo stops at the last die or card revealed.")
