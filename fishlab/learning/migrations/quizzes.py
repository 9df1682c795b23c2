"""A quiz could give a reworded text's first wording as `was`, which its fingerprint was made of."""

from typing import Any

from msgspec.structs import replace

from fishlab.content.files import convert
from fishlab.content.quizzes import Quiz, read_quiz
from fishlab.learning.migrations.fingerprints import of_quiz


def quiz_in(table: dict[str, Any], origin: str, was_kept: bool = False) -> Quiz:
    """One that an earlier release kept with its codes is also known to be what they were from."""
    quiz = read_quiz(_without_was(table, "text"), origin)
    first = convert(_without_was(table, "was"), Quiz, origin)
    is_old = quiz != first or (was_kept and "known_as" not in table)
    return replace(quiz, known_as=of_quiz(quiz, first)) if is_old else quiz


def _without_was(value: Any, wanted: str) -> Any:
    if isinstance(value, list):
        return [_without_was(one, wanted) for one in value]
    if not isinstance(value, dict):
        return value
    rest = {key: _without_was(one, wanted) for key, one in value.items() if key != "was"}
    return rest | {"text": value[wanted]} if value.get(wanted) else rest
