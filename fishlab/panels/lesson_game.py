"""A lesson's play step: choosing a fish, playing, or taking a game shared with a partner."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from fishlab.content import house_rules
from fishlab.game.match import Match
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.games import playable_species
from fishlab.learning.progress import Progress
from fishlab.panels import coach, markup
from fishlab.panels.page import Frame, Handlers
from fishlab.panels.tabletop import Tabletop
from fishlab.refusal import Refusal


class LessonGame:
    def __init__(self, attempt: Attempt, shelf: Mapping[str, Progress]) -> None:
        self._attempt, self._shelf = attempt, shelf
        self._species = playable_species(attempt.lesson)
        # Varied by alias, so that a class that takes the default still plays every species.
        self._mine = self._species[sum(attempt.progress.alias.encode()) % len(self._species)]
        self._partners: set[str] = set()
        # A partner's game, and the seats in it that are not their own.
        self._shared: tuple[Match, list[int]] | None = None
        self._is_leaving = False
        self._tips_seen = coach.tips_shown(attempt.matches)
        self._show_latest()

    def _show_latest(self) -> None:
        matches = self._attempt.matches
        self._tabletop = Tabletop(matches[-1], self._tips_seen) if matches else None

    def handlers(self) -> Handlers:
        handlers = self._tabletop.handlers() if self._tabletop else {}
        for action in handlers.keys() & {"choose", "undo"}:
            handlers[action] = partial(self._move, handlers[action])
        return handlers | {
            "pick": self._pick,
            "partner": self._toggle_partner,
            "deal": self._deal,
            "again": self._again,
            "ask-to-leave-game": self._ask_to_leave,
            "leave-game": self._leave,
            "back-to-game": lambda _: self._show_latest(),
            "share-pasted": lambda pasted: self._share(code.decode(pasted)),
            "share-stored": lambda alias: self._share(self._shelf[alias]),
            "claim-seat": self._claim_seat,
            "unshare": lambda _: setattr(self, "_shared", None),
        }

    def poll(self) -> bool:
        return bool(self._tabletop and self._tabletop.poll())

    def render(self, values: dict[str, Any]) -> Frame:
        matches = self._attempt.matches
        if self._tabletop:
            return self._tabletop.render(
                "lesson/game",
                **values,
                first_game_over=not matches[0].state.decision,
                is_leaving=self._is_leaving,
                can_play_again=len(matches) < self._attempt.games_allowed,
            )
        sharers = [
            alias
            for alias, other in sorted(self._shelf.items())
            if alias != self._attempt.progress.alias
            and any(len(game.human_seats) > 1 for game in other.games)
        ]
        html = markup.render(
            "lesson/seats",
            **values,
            species=self._species,
            mine=self._mine,
            partners=self._partners,
            sharers=sharers,
            shared=self._shared,
            house_rules=house_rules.in_words(self._attempt.lesson.house_rules),
        )
        return Frame(html)

    def _move(self, handler: Callable[[str], object], value: str) -> None:
        handler(value)
        self._is_leaving = False
        self._attempt.record_move()

    def _pick(self, species: str) -> None:
        self._mine = species
        self._partners.discard(species)

    def _toggle_partner(self, species: str) -> None:
        self._partners ^= {species}

    def _deal(self, _: str) -> None:
        self._attempt.start_game(self._mine, self._partners)
        self._show_latest()

    def _ask_to_leave(self, asking: str) -> None:
        """With no move of their own in it, there is nothing to lose."""
        match = self._attempt.matches[-1]
        self._is_leaving = bool(asking)
        if asking and not any(step.seat in match.humans for step in match.steps):
            self._leave("")

    def _leave(self, _: str) -> None:
        self._attempt.give_up_game()
        self._tabletop, self._is_leaving = None, False

    def _again(self, _: str) -> None:
        self._attempt.finish("play")
        self._tabletop = None

    def _share(self, partner: Progress) -> None:
        """Only the game is taken from a partner's code, never their answers."""
        if partner.house_rules != self._attempt.progress.house_rules:
            raise Refusal("That game was played under other house rules than yours.")
        games = zip(Attempt(self._attempt.lesson, partner).matches, partner.games, strict=True)
        shared = [
            (match, [seat for seat in match.humans if seat != record.my_seat])
            for match, record in games
            if len(match.humans) > 1
        ]
        if not shared:
            raise Refusal("That code has no game with a partner’s seat in it.")
        if shared[-1][0].state.decision:
            raise Refusal("Finish the game on your partner’s screen, then use their new code.")
        self._shared = shared[-1]

    def _claim_seat(self, seat: str) -> None:
        if not (self._shared and int(seat) in self._shared[1]):
            raise Refusal("That fish was not free in your partner’s game.")
        self._attempt.add_game(self._shared[0], int(seat))
        self._shared = None
        self._show_latest()
