"""For text that is only ever English. Nothing that is translated may use it."""


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
