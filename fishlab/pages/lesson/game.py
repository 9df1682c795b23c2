"""A lesson's play step: choosing a fish, playing, or taking a game shared with a partner."""

from typing import NamedTuple

from fishlab.content import house_rules
from fishlab.game.match import Match
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.games import playable_species, usual_species
from fishlab.learning.progress import Progress
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.supports import NO_PACING
from fishlab.pages.actions import Actions, action, actions_of, one_of
from fishlab.pages.game import coach
from fishlab.pages.game.bot_turns import play_bots
from fishlab.pages.game.tabletop import Tabletop
from fishlab.pages.lesson.step_view import StepView, Surroundings, Values
from fishlab.pages.page import Frame
from fishlab.refusal import Refusal


class SharedGame(NamedTuple):
    """A partner's game, and the seats in it that are not their own."""

    match: Match
    free_seats: list[int]


class GameView(StepView):
    _step: Play
    # For before there is a game.
    _body = "play"

    def __init__(self, step: Play, around: Surroundings) -> None:
        super().__init__(step, around)
        self._attempt = attempt = around.attempt
        self._species = playable_species(attempt.lesson)
        self._picked = ""
        self._partners: set[str] = set()
        self._shared: list[SharedGame] = []
        self._is_leaving = False
        self._tips_seen = coach.tips_shown(step.matches)
        self._show_latest()

    @property
    def _mine(self) -> str:
        drawn = (one.species for one in self._step.earlier(Sketch) if one.offered_species)
        usual = usual_species(self._attempt.lesson, self._attempt.progress.alias)
        return self._picked or next(drawn, usual)

    def actions(self) -> Actions:
        return actions_of(self) | (self._tabletop.actions() if self._tabletop else {})

    def poll(self) -> bool:
        return bool(self._tabletop and self._tabletop.poll())

    def render(self, values: Values) -> Frame:
        if self._tabletop:
            around = self._around_game()
            return self._tabletop.render("lesson/game", **values, **around, game_table=None)
        return self._frame(
            values,
            {},
            body="shared-game" if self._shared else self._body,
            species=self._species,
            mine=self._mine,
            partners=self._partners,
            sharers=self._sharers(),
            shared=self._shared,
            house_rules=house_rules.in_words(self._step.lesson.house_rules),
        )

    def _around_game(self) -> Values:
        readings = [one for one in self._attempt.of_kind(Curves) if one.play is self._step]
        return {"is_leaving": self._is_leaving, "unspoilt": not all(r.is_done for r in readings)}

    def _sharers(self) -> list[str]:
        return [
            alias
            for alias, other in sorted(self._around.on_this_device.items())
            if alias != self._attempt.progress.alias
            and (theirs := other.answers.get(self._step.id))
            and any(len(game.human_seats) > 1 for game in theirs.games)
        ]

    @action("back-to-game")
    def _show_latest(self) -> None:
        self._tabletop = None
        if matches := self._step.matches:
            around = self._around
            self._tabletop = Tabletop(
                matches[-1],
                self._tips_seen,
                around.background,
                self._moved,
                lambda: self._step.shorten(self._play_bots),
            )
            self._tabletop.waits_for_next = self._step.has(NO_PACING)
            self._tabletop.set_pace(around.is_paced)

    def _play_bots(self, match: Match) -> None:
        play_bots(match, self._around.background)

    def _moved(self) -> None:
        self._is_leaving = False
        self._step.record_move()

    @action("pick")
    def _pick(self, species: str) -> None:
        self._picked = one_of(self._species, species)
        self._partners.discard(species)

    @action("partner")
    def _toggle_partner(self, species: str) -> None:
        self._partners ^= {one_of(self._species, species)}

    @action("deal")
    def _deal(self) -> None:
        self._step.start_game(self._mine, self._partners, self._play_bots)
        self._show_latest()

    @action("ask-to-leave-game")
    def _ask_to_leave(self, is_asking: bool = False) -> None:
        """With no move of their own in it, there is nothing to lose."""
        self._is_leaving = is_asking
        own_moves = (
            step.seat in match.humans and move not in match.stood_in
            for match in self._step.matches[-1:]
            for move, step in enumerate(match.steps)
        )
        if is_asking and not any(own_moves):
            self._leave()

    @action("leave-game")
    def _leave(self) -> None:
        self._step.give_up_game()
        self._tabletop, self._is_leaving = None, False

    @action("again")
    def _again(self) -> None:
        self._attempt.finish(self._step)
        self._tabletop = None

    @action("try-again")
    def _try_again(self) -> None:
        self._attempt.finish(self._step)
        self._step.try_again(self._play_bots)
        self._show_latest()

    @action("share-pasted")
    def _share_pasted(self, text: str) -> None:
        self._share(code.decode(text))

    @action("share-stored")
    def _share_stored(self, alias: str) -> None:
        self._share(self._around.on_this_device[one_of(self._sharers(), alias)])

    def _share(self, partner: Progress) -> None:
        """Only the game is taken from a partner's code, never their answers."""
        if partner.house_rules != self._attempt.progress.house_rules:
            raise Refusal("That game was played with different house rules from yours.")
        plays = Attempt(self._attempt.lesson, partner).of_kind(Play)
        theirs = next(play for play in plays if play.id == self._step.id)
        shared = [
            SharedGame(match, [seat for seat in match.humans if seat != own_seat])
            for match, own_seat in map(theirs.game, range(len(theirs.matches)))
            if len(match.humans) > 1
        ]
        if not shared:
            raise Refusal("That code has no game with a partner’s seat in it.")
        taken = [(match.setup, match.choices) for match in self._step.matches]
        new = [game for game in shared if (game.match.setup, game.match.choices) not in taken]
        if not new:
            raise Refusal("You already have that game. If you played another, use their new code.")
        self._shared = [game for game in new if not game.match.state.decision]
        if not self._shared:
            raise Refusal("Finish the game on your partner’s screen, then use their new code.")

    @action("claim-seat")
    def _claim_seat(self, seat: int, game: int = 0) -> None:
        if not (game in range(len(self._shared)) and seat in self._shared[game].free_seats):
            raise Refusal("That fish was already taken in your partner’s game.")
        self._step.add_game(self._shared[game].match, seat)
        self._shared = []
        self._show_latest()

    @action("unshare")
    def _unshare(self) -> None:
        self._shared = []
