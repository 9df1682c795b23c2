"""Which choices a student with fewer of them is shown."""

from collections.abc import Sequence

from fishlab.content.quizzes import Choice

_FEWEST, _MOST = 2, 3


def left_out(choices: Sequence[Choice], question: int) -> list[int]:
    """Wrong ones, and the same for every student and in both quizzes, whatever the wording.

    They differ from question to question, or the key would drift toward one end of the list.
    """
    wrong = [place for place, choice in enumerate(choices) if not choice.right]
    shown = max(_FEWEST, min(_MOST, len(choices) - 1))
    count = min(len(choices) - shown, len(wrong) - 1)
    return [wrong[(question + n) % len(wrong)] for n in range(count)]
