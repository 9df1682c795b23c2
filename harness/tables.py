"""Playing at a table, with a visitor in each seat."""

import re


def look(visitors):
    for visitor in visitors:
        visitor.send(type="poll")
    return visitors


def mover(visitors):
    """Whoever is to decide, if anyone."""
    return next((visitor for visitor in look(visitors) if visitor.options), None)


def preferring(*wanted):
    def pick(options):
        found = (one for verb in wanted for one in options if one.split(":")[1] == verb)
        return next(found, options[0])

    return pick


PROTECTING = preferring("end-turn", "protect", "gather")
CARELESS = preferring("end-turn", "gather")


def play(visitors, pick=PROTECTING, until=lambda visitor: False):
    """Gives whoever is to decide when it stops."""
    while (visitor := mover(visitors)) and not until(visitor):
        visitor.press("choose", pick(visitor.options))
        assert not visitor.notice
    return visitor


def join_by_word(student, word):
    student.press("table-word", "word", typed=word)
    student.press("join-table")
    return student


def values_of(visitor, action):
    return re.findall(rf'data-action="{action}" data-value="([^"]*)"', visitor.html)
