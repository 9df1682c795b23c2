"""Pairs of games with the same luck, which differ only in how often some cards come."""

import time
from collections.abc import Callable, Iterator, Mapping
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from fishlab.engine.edition import Edition
from fishlab.engine.mechanisms.food_web import habitat
from fishlab.engine.mechanisms.patches import GrazersChanged
from fishlab.engine.scoring import score
from fishlab.engine.table import MAX_SEATS, Table
from fishlab.game.bots import BOTS, advisor
from fishlab.game.match import checked_seed
from fishlab.game.play_out import play_out
from fishlab.game.telling import signed
from fishlab.lab.arms import Arm, Mix
from fishlab.lab.checks import whole_number
from fishlab.lab.dealing import deal
from fishlab.lab.student_t import t_for_95_percent
from fishlab.lab.units import Wording, wording_of
from fishlab.refusal import Refusal

MAX_GAMES, MAX_TIMES, MAX_ROUNDS = 20_000, 10, 40
GAMES, ROUNDS = 400, 15
# About as many as one core plays while a student watches.
PAGE_GAMES = 300
# Stored with every result. Method 1 gave the control a blank for each extra card, which thinned it.
METHOD = 2
_COLUMNS = ("arm", "game", "round", "species", "points", "energy")
# With fewer, the interval below would be too narrow.
_ENOUGH_GAMES = 30


class Moment(NamedTuple):
    """The table after a round. Each tuple is in the order of the edition's species."""

    points: tuple[int, ...]
    energy: tuple[int, ...]
    reef: int
    # Of the seat that the species marks. It differs from `points` if seats keep several species.
    seat_points: tuple[int, ...]
    seat_scores: tuple[int, ...]
    coral: int
    grazers: int
    # All that cards have done to them so far. Careful bots replace them, which hides the loss.
    grazers_from_cards: int


N = TypeVar("N", int, float)
Series = Callable[[Moment], int]
# By arm: each game, round by round.
Courses = dict[str, list[list[Moment]]]


class Effect(NamedTuple):
    """Treated minus control at the last round, with its 95% interval."""

    control: float
    change: float
    low: float
    high: float

    @property
    def percent(self) -> float:
        return 100 * self.change / self.control if self.control else 0

    @property
    def interval(self) -> str:
        return f"{signed(self.low, 1)} to {signed(self.high, 1)}"

    @property
    def direction(self) -> str:
        return "fall" if self.high < 0 else "rise" if self.low > 0 else "unclear"

    @property
    def verdict(self) -> str:
        unclear = self.direction == "unclear"
        return "could be due to chance" if unclear else f"is a clear {self.direction}"

    def in_words(self, wording: Wording) -> str:
        return (
            f"With the change, games ended with {self.control + self.change:.1f} {wording.in_full}"
            f" instead of {self.control:.1f}: a difference of {signed(self.change, 1)}"
            f" ({signed(self.percent)}%; 95% interval {self.interval})."
            f" That {self.verdict}."
        )


def total_population(moment: Moment) -> int:
    return sum(moment.points)


def coral(moment: Moment) -> int:
    return moment.coral


def grazers(moment: Moment) -> int:
    return moment.grazers


def grazers_from_cards(moment: Moment) -> int:
    return moment.grazers_from_cards


def caution_about(method: int) -> str:
    if method == METHOD:
        return ""
    return (
        "An earlier fishlab found this with a different control. Do not compare it with new tests."
    )


def has_coral(edition: Edition) -> bool:
    """On patches, where it lives and dies."""
    return bool(edition.reef or edition.part("web"))


def columns(edition: Edition) -> tuple[str, ...]:
    return *_COLUMNS, *_shared_columns(edition), "score"


def _shared_columns(edition: Edition) -> tuple[str, ...]:
    """A `Moment`'s fields that belong to no one species. A food web has no stock of resources."""
    stock = () if edition.part("web") else ("reef",)
    return (*stock, "coral", "grazers") if has_coral(edition) else stock


def scaled(edition: Edition, times: Mapping[str, int]) -> Mix:
    """From a multiplier for each family."""
    families = sorted({card.family for card in edition.cards.values() if card.copies})
    if not isinstance(times, Mapping):
        raise Refusal(f'cards must map families to numbers, as in {{"heat": 3}}, not {times!r}.')
    for family, count in times.items():
        if family not in families:
            raise Refusal(
                f"{edition.name} has no {family!r} cards. Choose from: {', '.join(families)}."
            )
        whole_number(f"The multiplier for {family}", count, 0, MAX_TIMES)
    return {key: times[card.family] for key, card in edition.cards.items() if card.family in times}


class Experiment:
    """The control is the ordinary game, unless it is given a mix that both arms are to meet."""

    def __init__(
        self,
        edition: Edition,
        treated: Mix,
        control: Mix | None = None,
        games: int = PAGE_GAMES,
        seed: int = 1,
        rounds: int = ROUNDS,
        bot: str = "greedy",
    ) -> None:
        if not isinstance(bot, str) or bot not in BOTS:
            raise Refusal(f"There is no bot {bot!r}. Choose from: {', '.join(BOTS)}.")
        self.edition, self.seed, self.bot = edition, checked_seed(seed), bot
        self.games = whole_number("games", games, 1, MAX_GAMES)
        self.rounds = whole_number("rounds", rounds, 1, MAX_ROUNDS)
        self.wording = wording_of(edition)
        self.arms = {
            "control": Arm.of(edition, control or {}, self.rounds),
            "treated": Arm.of(edition, treated, self.rounds),
        }
        self.courses: Courses = {arm: [] for arm in self.arms}

    @property
    def played(self) -> int:
        return len(self.courses["treated"])

    @property
    def done(self) -> bool:
        return self.played == self.games

    def advance(self, seconds: float = float("inf")) -> None:
        """Plays pairs for about that long, so that progress can be shown in between."""
        deadline = time.perf_counter() + seconds
        while not self.done:
            self.record(play_pairs(self.arms, self.bot, self.seed, self.rounds, self.next_games(1)))
            if time.perf_counter() > deadline:
                return

    def next_games(self, most: int) -> range:
        return range(self.played, min(self.games, self.played + most))

    def record(self, pairs: Courses) -> None:
        for arm, courses in pairs.items():
            self.courses[arm] += courses

    def of_species(self, species: str) -> Series:
        index = list(self.edition.species).index(species)
        return lambda moment: moment.points[index]

    def of_seat(self, species: str) -> Series:
        index = list(self.edition.species).index(species)
        return lambda moment: moment.seat_points[index]

    def score_of(self, species: str) -> Series:
        index = list(self.edition.species).index(species)
        return lambda moment: moment.seat_scores[index]

    def differences(self, series: Callable[[Moment], N]) -> list[N]:
        pairs = zip(*self.courses.values(), strict=True)
        return [series(treated[-1]) - series(control[-1]) for control, treated in pairs]

    def effect(self, series: Callable[[Moment], float] = total_population) -> Effect | None:
        if self.played < _ENOUGH_GAMES:
            return None
        differences = self.differences(series)
        t = t_for_95_percent(self.played - 1)
        change, margin = fmean(differences), t * stdev(differences) / sqrt(self.played)
        control = fmean(series(course[-1]) for course in self.courses["control"])
        return Effect(control, change, change - margin, change + margin)

    def effect_in_words(self) -> str:
        return effect.in_words(self.wording) if (effect := self.effect()) else ""

    def species_effects(self) -> dict[str, Effect]:
        effects = {key: self.effect(self.of_species(key)) for key in self.edition.species}
        return {key: effect for key, effect in effects.items() if effect}

    def scale_of(self, effect: Effect) -> float:
        """What its figures are multiplied by, to compare it with another species'."""
        return 100 / (effect.control or 1) if self.wording.compared_in == "percent" else 1

    def most_changed(self) -> list[str]:
        """The species with the largest clear change, then any that cannot be told from it."""
        effects = self.species_effects()
        clear = [key for key, effect in effects.items() if effect.direction != "unclear"]
        scale = {key: self.scale_of(effect) for key, effect in effects.items()}
        clear.sort(key=lambda key: -abs(effects[key].change) * scale[key])

        def is_close(key: str) -> bool:
            first, other = self.of_species(clear[0]), self.of_species(key)
            # A rise and a fall of one size are as big as each other.
            sign = 1 if effects[key].direction == effects[clear[0]].direction else -1
            gap = self.effect(
                lambda at: first(at) * scale[clear[0]] - sign * other(at) * scale[key]
            )
            return gap is None or gap.direction == "unclear"

        return list(filter(is_close, clear))

    def collapses(self) -> list[float]:
        """By arm, the share of games in which the coral ever fell to the line."""
        each, seats = self.edition.end.collapse, min(MAX_SEATS, len(self.edition.species))
        if each is None or not self.played:
            return []
        return [
            fmean(min(map(coral, course[1:])) <= each * seats for course in courses)
            for courses in self.courses.values()
        ]

    def collapses_in_words(self) -> str:
        if not (shares := self.collapses()):
            return ""
        usual, changed = (f"{share:.0%}" for share in shares)
        if usual == changed:
            return f"The reef collapsed in {usual} of games either way."
        return f"The reef collapsed in {changed} of games, instead of {usual}."

    def rows(self) -> Iterator[tuple[object, ...]]:
        """In the order of `columns`."""
        shared = _shared_columns(self.edition)
        for arm, courses in self.courses.items():
            for game, course in enumerate(courses):
                for number, at in enumerate(course):
                    reef = [getattr(at, name) for name in shared]
                    owned = self.edition.species, at.points, at.energy, at.seat_scores
                    for *own, scored in zip(*owned, strict=True):
                        yield arm, game, number, *own, *reef, scored


def page_experiment(
    edition: Edition, treated: Mix, control: Mix | None = None, seed: int = 1
) -> Experiment:
    """As the explorer runs one. A reef with coral is tuned for its own length of game."""
    rounds = min(edition.end.rounds, MAX_ROUNDS) if has_coral(edition) else ROUNDS
    return Experiment(edition, treated, control, PAGE_GAMES, seed, rounds, advisor(edition))


def play_pairs(arms: dict[str, Arm], bot: str, seed: int, rounds: int, games: range) -> Courses:
    """Depends on nothing else, so it can be played in any process, once for all who ask."""
    return {
        name: [_play(arm, bot, seed, rounds, game) for game in games] for name, arm in arms.items()
    }


def _play(arm: Arm, bot: str, experiment_seed: int, rounds: int, game: int) -> list[Moment]:
    seating, seed, luck = deal(arm.edition, experiment_seed, game)
    state = arm.start(seating, seed)
    course, from_cards = [_moment(state.table, 0)], 0
    for number in range(1, rounds + 1):
        # It fills as the round is played, and the state then starts another.
        happenings = state.happenings
        play_out(state, [BOTS[bot]] * len(seating), luck, until_round=number + 1)
        changes = [one for one in happenings if type(one) is GrazersChanged]
        from_cards += sum(one.amount for one in changes if one.cause == "card")
        course.append(_moment(state.table, from_cards))
    return course


def _moment(table: Table, grazers_from_cards: int) -> Moment:
    cards = table.edition.species
    points, energy, owned, scores = (dict.fromkeys(cards, 0) for _ in range(4))
    for player in table.players:
        energy[player.species], owned[player.species] = player.energy, player.points
        scores[player.species] = score(table, player)
        for species, tokens in player.fish.items():
            points[species] += tokens * cards[species].worth
    return Moment(
        tuple(points.values()),
        tuple(energy.values()),
        sum(table.bank.values()),
        tuple(owned.values()),
        tuple(scores.values()),
        table.coral,
        habitat.grazers(table) if table.edition.part("web") else table.grazers,
        grazers_from_cards,
    )
