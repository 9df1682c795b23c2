"""What a mechanism is: one part of a way to play."""

from typing import ClassVar


class Mechanism:
    name: ClassVar[str]
