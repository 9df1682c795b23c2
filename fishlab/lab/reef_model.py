"""A published model of coral, seaweed and grazing fish.

van de Leemput, Hughes, van Nes and Scheffer (2016), Coral Reefs 35:857–865, equations 1 and 5–7,
with the paper's values. docs/authors/reef-model.md gives the symbols.
"""

from collections.abc import Collection, Iterator
from math import ceil
from typing import Literal, NamedTuple, get_args

CORAL_LARVAE, SEAWEED_SPORES = 0.05, 0.05
CORAL_SPREAD, SEAWEED_SPREAD = 0.3, 0.8
CORAL_DEATHS = 0.1
GRAZING, FISH_GROWTH = 1.0, 1.0
STEPS_A_UNIT = 10

Feedback = Literal["satiation", "hindrance", "shelter"]
FEEDBACKS: tuple[Feedback, ...] = get_args(Feedback)


class Reef(NamedTuple):
    """Each is from 0 to 1. Coral and seaweed are shares of the same space."""

    coral: float
    seaweed: float
    grazers: float


class Model(NamedTuple):
    """The strength of each feedback: the paper's η, α and σ."""

    satiation: float = 1.0
    hindrance: float = 0.5
    shelter: float = 0.6

    @classmethod
    def without(cls, feedbacks: Collection[str]) -> "Model":
        return cls(**dict.fromkeys(feedbacks, 0.0))

    @property
    def switched_off(self) -> tuple[Feedback, ...]:
        return tuple(name for name in FEEDBACKS if not getattr(self, name))

    def rates(
        self, coral: float, seaweed: float, grazers: float, fishing: float
    ) -> tuple[float, float, float]:
        satiation, hindrance, shelter = self
        space = 1 - coral - seaweed
        settling = (CORAL_LARVAE + CORAL_SPREAD * coral) * space * (1 - hindrance * seaweed)
        grazed = GRAZING * grazers * seaweed / (1 + GRAZING * satiation * seaweed)
        room_for_fish = 1 - shelter + shelter * coral
        return (
            settling - CORAL_DEATHS * coral,
            (SEAWEED_SPORES + SEAWEED_SPREAD * seaweed) * space - grazed,
            FISH_GROWTH * grazers * (1 - grazers / room_for_fish) - fishing * grazers,
        )

    def after(self, reef: Reef, fishing: float, step: float) -> Reef:
        """One Runge–Kutta step, in the paper's letters. Written out for speed."""
        (c, m, h), half, rates = reef, step / 2, self.rates
        c1, m1, h1 = rates(c, m, h, fishing)
        c2, m2, h2 = rates(c + half * c1, m + half * m1, h + half * h1, fishing)
        c3, m3, h3 = rates(c + half * c2, m + half * m2, h + half * h2, fishing)
        c4, m4, h4 = rates(c + step * c3, m + step * m3, h + step * h3, fishing)
        return Reef(
            c + step * (c1 + 2 * (c2 + c3) + c4) / 6,
            m + step * (m1 + 2 * (m2 + m3) + m4) / 6,
            h + step * (h1 + 2 * (h2 + h3) + h4) / 6,
        )

    def course(
        self, reef: Reef, fishing: float, time: float, every: int = 1
    ) -> Iterator[tuple[float, Reef]]:
        """The reef at time 0, after `every` so many steps, and at `time` itself."""
        yield 0.0, reef
        if not time:
            return
        # Rounded, so that a time such as 0.1 + 0.2 gets no extra sliver of a step.
        full_steps = max(0, ceil(round(time * STEPS_A_UNIT, 8)) - 1)
        for number in range(1, full_steps + 1):
            reef = self.after(reef, fishing, 1 / STEPS_A_UNIT)
            if number % every == 0:
                yield number / STEPS_A_UNIT, reef
        yield time, self.after(reef, fishing, time - full_steps / STEPS_A_UNIT)
