"""The differences between two tables. Links hold these, so their meaning never changes.

A table's changes name only the fields that differ, with null for one that is gone. A list's have
an entry for each item: `mark` keeps one, `[mark, changes]` alters one, and `[value]` is a new one.

We may reword a lesson after a link is made. So whole values are replaced, never parts of a text,
and a mark finds its item by id or content where it can, and by its place where it cannot.
"""

import zlib
from typing import Any

from fishlab.content.shipped import digest
from fishlab.learning.sent.packing import DAMAGED
from fishlab.refusal import Refusal

_CHECKS = 10_000


def changes_between(ours: Any, theirs: Any) -> Any:
    if isinstance(theirs, dict):
        ours = ours if isinstance(ours, dict) else {}
        return dict.fromkeys(key for key in ours if key not in theirs) | {
            key: changes_between(ours.get(key), value)
            for key, value in theirs.items()
            if value != ours.get(key)
        }
    if isinstance(theirs, list):
        return _entries(ours if isinstance(ours, list) else [], theirs)
    return theirs


def _entries(ours: list[Any], theirs: list[Any]) -> list[Any]:
    unused, entries = dict(enumerate(ours)), list[Any]()
    for place, item in enumerate(theirs):
        found = next((n for n, one in unused.items() if _name(one) == _name(item)), None)
        if found is None and isinstance(item, dict) and "id" not in item:
            found = place if place in unused and unused[place] not in theirs else None
        if found is None:
            entries.append([item])
        else:
            mark = found * _CHECKS + _check(was := unused.pop(found))
            entries.append(mark if was == item else [mark, changes_between(was, item)])
    return entries


def changed(ours: Any, changes: Any) -> Any:
    if isinstance(changes, dict):
        ours = ours if isinstance(ours, dict) else {}
        table = ours | {key: changed(ours.get(key), one) for key, one in changes.items()}
        return {key: value for key, value in table.items() if value is not None}
    if isinstance(changes, list):
        return _items(ours if isinstance(ours, list) else [], changes)
    return changes


def _items(ours: list[Any], entries: list[Any]) -> list[Any]:
    wanted: list[tuple[int | None, list[Any]]] = []
    for entry in entries:
        match entry:
            case int(mark):
                wanted.append((mark, []))
            case [int(mark), changes]:
                wanted.append((mark, [changes]))
            case [value]:
                wanted.append((None, [value]))
            case _:
                raise Refusal(DAMAGED)
    places, items = _places(ours, [mark for mark, _ in wanted if mark is not None]), []
    for marked, rest in wanted:
        if marked is None:
            items += rest
        # Each of ours is used once, so that a short link cannot make a huge lesson.
        elif (place := places.pop(marked, None)) is not None:
            items.append(changed(ours[place], *rest) if rest else ours[place])
    return items


def _places(ours: list[Any], marks: list[int]) -> dict[int, int]:
    """Of each mark's item among ours as they are now. One that is gone is left out."""
    unused, places = dict(enumerate(map(_check, ours))), {}
    for mark in dict.fromkeys(marks):
        place, check = divmod(mark, _CHECKS)
        if alike := [n for n in unused if unused[n] == check]:
            places[mark] = place if place in alike else alike[0]
            del unused[places[mark]]
    shift = 0
    for mark in sorted({*marks}):
        place = mark // _CHECKS
        if mark in places:
            shift = places[mark] - place
        elif unused.pop(place + shift, None) is not None:
            places[mark] = place + shift
    return places


def _name(item: Any) -> object:
    return item.get("id", item) if isinstance(item, dict) else item


def _check(item: Any) -> int:
    return zlib.crc32(digest(_name(item)).encode()) % _CHECKS
