"""The play page: set up a game, play it, save it, and find it again after a reload."""

import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike

import msgspec

from fishlab.content import house_rules
from fishlab.content.editions import DEFAULT_EDITION, find_edition, own_edition, shipped_edition
from fishlab.content.files import bounded_text
from fishlab.game import saves
from fishlab.game.match import Match, checked_seed, shuffled, typed_seed
from fishlab.game.public import Game
from fishlab.panels.addresses import Addresses
from fishlab.panels.keeper import VISITOR_VARIABLE
from fishlab.panels.page import Arrival, Frame, Handlers, Kept, Page, Uploads
from fishlab.panels.setup_form import SetupForm
from fishlab.panels.stage import Panel
from fishlab.panels.stored_game import GameWork, StoredGame
from fishlab.panels.tabletop import Tabletop
from fishlab.refusal import Refusal


class PlayPage(Page):
    slot = "play"
    slot_per_link = True
    work: GameWork = GameWork()
    link_keys = ("edition", "seed", "rules")
    max_upload_bytes = saves.MAX_SAVE_BYTES

    def __init__(
        self, edition: str | PathLike[str] | None = None, seed: int | None = None, visitor: str = ""
    ) -> None:
        self.tabletop: Tabletop | None = None
        self._visitor = visitor
        self._form = SetupForm()
        self._setting_up, self._home = True, ""
        self._tips_seen: set[str] = set()
        # The save of the last unfinished game that another took the place of.
        self._put_aside, self._has_just_replaced = "", False
        if edition is not None or seed is not None:
            ref = find_edition(edition or DEFAULT_EDITION)
            # An edited edition file is another game, not the stored one.
            self.slot = f"play/{ref.id}/{zlib.crc32((ref.text or '').encode())}/{seed}"
            self._form.select(ref)
            self._sit_down(self._form.new_match(seed))

    def arrive(self, arrival: Arrival) -> None:
        self._home = Addresses(arrival.path).page("home") if arrival.paged else ""
        if kept := arrival.shelf.get(self._visitor) or arrival.shelf.get(""):
            self.restore(kept)
        if not (link := arrival.link) or (self.tabletop and (arrival.is_return or not kept)):
            return
        wanted = shipped_edition(link.get("edition", DEFAULT_EDITION).strip().lower())
        stored = self.tabletop and self.tabletop.match
        if not (stored and stored.state.decision and stored.setup.edition == wanted):
            self._form.select(wanted)
            self._form.rules = house_rules.parse(link.get("rules", ""))
            self._replace(self._form.new_match(typed_seed(link.get("seed", ""))))

    def kept(self) -> Kept | None:
        if not (save := self._save()):
            return None
        return Kept(
            StoredGame(save, sorted(self._tips_seen), self._put_aside).dump(), self._visitor
        )

    def owner_of(self, kept: str) -> str:
        return self._visitor

    def restore(self, kept: str) -> None:
        try:
            stored = StoredGame.load(kept)
            match = saves.load(stored.save)
        except ValueError as error:
            # With no game on the table, nothing overwrites what is stored until one is started.
            self.tabletop = None
            raise Refusal(f"The game stored in this browser could not be opened. {error}") from None
        self._tips_seen, self._put_aside = set(stored.tips_seen), stored.put_aside
        self._sit_down(match)

    def catch_up(self, shelf: Mapping[str, str]) -> bool:
        ours, theirs = self.kept(), shelf.get(self._visitor)
        if not theirs or (
            ours and self.work.split(ours.text).values == self.work.split(theirs).values
        ):
            return False
        is_setting_up = self._setting_up or self.tabletop is None
        self.restore(theirs)
        self._setting_up = is_setting_up
        return not is_setting_up

    def poll(self) -> bool:
        return bool(self.tabletop and self.tabletop.poll())

    def uploads(self) -> Uploads:
        return {"file": lambda files: self._open_file(*files[0])}

    def _open_file(self, file_name: str, content: bytes) -> None:
        if ".toml" in file_name.lower():
            self._form.select(own_edition(file_name, bounded_text(content, file_name)))
            self._setting_up = True
            return
        try:
            self._replace(saves.load(content))
        except ValueError as error:
            raise Refusal(f"{file_name}: {error}") from None

    def handlers(self) -> Handlers:
        return {
            **self._form.handlers(),
            **(self.tabletop.handlers() if self.tabletop else {}),
            "start": lambda _: self._replace(self._form.new_match()),
            "rematch": self._rematch,
            "take-back-game": self._take_back,
            "show": self._show,
        }

    def render(self, part: str) -> Frame:
        if self.tabletop is None or self._setting_up:
            match = self.tabletop.match if self.tabletop else None
            return self._form.render(match, self._home, has_put_aside=bool(self._put_aside))
        offers_earlier = (
            self._has_just_replaced and len(self.tabletop.match.steps) == self._began_at
        )
        return self.tabletop.render(
            "play", save=self._save(), home=self._home, offers_earlier=offers_earlier
        )

    def _save(self) -> str:
        """Empty if there is no game, or it has grown too long to save."""
        with suppress(ValueError):
            return saves.dump(self.tabletop.match) if self.tabletop else ""
        return ""

    def _sit_down(self, match: Match) -> None:
        self.tabletop = Tabletop(match, self._tips_seen)
        self._form.select(match.setup.edition)
        self._setting_up = self._has_just_replaced = False
        self._began_at = len(match.steps)

    def _replace(self, match: Match) -> None:
        """An unfinished game in which someone has moved is put aside, not lost."""
        old = self.tabletop and self.tabletop.match
        is_under_way = old and old.state.decision and any(s.seat in old.humans for s in old.steps)
        self._put_aside = self._save() if is_under_way else self._put_aside
        self._sit_down(match)
        self._has_just_replaced = bool(is_under_way)

    def _take_back(self, _: str) -> None:
        match, self._put_aside = saves.load(self._put_aside), ""
        self._replace(match)
        self._has_just_replaced = False

    def _rematch(self, _: str) -> None:
        assert self.tabletop is not None
        setup, seed = self.tabletop.match.setup, checked_seed(None)
        seats = shuffled(list(setup.seats), seed)
        self._replace(Match(msgspec.structs.replace(setup, seed=seed, seats=seats)))

    def _show(self, part: str) -> None:
        self._setting_up = part == "setup"


class PlayPanel(Panel):
    def __init__(self, edition: str | PathLike[str] | None, seed: int | None) -> None:
        self._play = PlayPage(edition, seed, os.environ.get(VISITOR_VARIABLE, ""))
        super().__init__(self._play)

    @property
    def game(self) -> Game:
        """A copy of the game as it stands in the panel."""
        if self._play.tabletop is None:
            raise Refusal("No game has started in this panel yet.")
        return Game.from_json(saves.dump(self._play.tabletop.match))
