"""Links that no editor would make. A checksum stops damage, so most are packed properly."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from random import Random
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from fishlab.content.editions import merged
from fishlab.content.lessons import Lesson
from fishlab.learning.sent.changes import changes_between
from fishlab.learning.sent.link import VERSION, lesson_in
from fishlab.learning.sent.packing import squeezed
from fishlab.learning.sent.source import our_source
from fishlab.pages.editor.preview import Preview
from fishlab.pages.host import OUR_SERVER
from harness.student import UNIT, Student

# Each would run or fetch something if it were taken for markup. None names a real host.
HOSTILE = (
    '"><img src=//sent.invalid onerror=sent()>',
    "'><script>sent()</script>",
    '" onfocus="sent()" autofocus x="',
    "</textarea></title></style></svg><iframe src=//sent.invalid>",
    "![a](https://sent.invalid/a.png) [b](javascript:sent()) <https://sent.invalid>",
    "[a]: //sent.invalid\n\n![a] <details open ontoggle=sent()><summary>a</summary>",
    "red; background: url(//sent.invalid)",
    "javascript:sent()",
    "{{ 7 * 7 }} {name} %s $\\href{javascript:sent()}{a}$",
)
_ODD: tuple[Any, ...] = (
    *(None, True, 0, -1, 1, 2, 40, 99, 10**6, 10**30, 0.5, 1e308),
    *("", " ", "\0", "a" * 3000, "../a", "play", "hand-in", "food-web", "classroom@1", "all"),
    *([], {}, [[]], [0], [""], [{}], {"id": "a"}, [1] * 300),
    *HOSTILE,
)
_MARKDOWN = *"[]()*_`<>!#|\\~-\n\t :", "\n\n", "](", "![", "> ", "1. ", "</details>", *HOSTILE


def odd_link(luck: Random) -> str:
    lesson = luck.choice([*UNIT.values()])
    ours = asdict(our_source(lesson.id, lesson.plan.revision))
    theirs = ours
    if luck.random() < 0.4:
        theirs = ours | {"plan": ours["plan"] | {"rules": _odd_rules(lesson, luck)}}
    for _ in range(luck.choice([1, 1, 2, 5]) * (theirs is ours)):
        part = luck.choice(["plan", "plan", "plan", "quiz", "prose", "glossary", "edition"])
        theirs = theirs | {part: _mutated(theirs[part], luck)}
    if luck.random() < 0.2:
        theirs |= {"prose": {lesson.steps[0]: [odd_markdown(luck)]}}
    payload: Any = [lesson.id, lesson.plan.revision, changes_between(ours, theirs)]
    if luck.random() < 0.15:
        payload = _mutated(payload, luck)
    token = f"{lesson.id}.{VERSION}.{squeezed(payload)}"
    if luck.random() < 0.1:
        cut = luck.randrange(len(token))
        token = (
            token[:cut] + luck.choice(["", "A", ".", "%", "é"]) + token[cut + luck.randrange(3) :]
        )
    return token


def outcome(seed: int) -> str:
    """Either "refused" or "opened", unless something went wrong on a student's page."""
    student = Student(layout="one part", link={"edit": (token := odd_link(luck := Random(seed)))})
    if "cannot be opened" in student.text and not student.notice:
        return "refused"
    seen = student.html
    student.press("begin")
    # The preview is the quick way to a later step.
    preview = Preview(lesson := lesson_in(token), OUR_SERVER)
    preview.show(luck.choice(lesson.steps))
    dangers = dangers_in(seen + student.html + preview.render(whole=True).html)
    return student.notice or next(iter(dangers), "opened")


def odd_markdown(luck: Random) -> str:
    piece = "".join(luck.choices(_MARKDOWN, k=luck.randint(1, 12)))
    return (piece * luck.choice([1, 1, 3, 5000]))[:19_000]


def _odd_rules(lesson: Lesson, luck: Random) -> Any:
    """With one field changed, of all that the edition and its cards' and species' texts have."""
    edition = to_builtins(lesson.edition, enc_hook=str)
    fields = json.loads(json.dumps(edition | edition.pop("added"), default=list))
    part = luck.choice(["cards", "cards", "species", "web", "web", *fields])
    one = {part: _mutated(fields.get(part), luck)}
    return merged(lesson.plan.rules, _different(fields, one))


def _different(ours: Any, theirs: Any) -> Any:
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return theirs
    return {
        key: _different(ours.get(key), one) for key, one in theirs.items() if one != ours.get(key)
    }


def _mutated(value: Any, luck: Random) -> Any:
    if isinstance(value, dict) and value and luck.random() < 0.93:
        key = luck.choice([*value])
        return value | {key: _mutated(value[key], luck)}
    if isinstance(value, list) and value and luck.random() < 0.93:
        items, place = value.copy(), luck.randrange(len(value))
        if luck.random() < 0.8:
            items[place] = _mutated(items[place], luck)
        else:
            items.insert(
                luck.randrange(len(items)),
                items.pop(place) if luck.random() < 0.5 else items[place],
            )
        return items
    alike = [one for one in _ODD if type(one) is type(value)]
    return luck.choice(alike if alike and luck.random() < 0.7 else _ODD)


def dangers_in(html: str) -> list[str]:
    """Whatever in it would run code or fetch something."""
    finder = _Dangers()
    finder.feed(html)
    return finder.found


class _Dangers(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += _dangers(tag, {name: value or "" for name, value in attrs})


def _dangers(tag: str, attributes: dict[str, str]) -> Iterator[str]:
    if tag in ("script", "iframe", "object", "embed", "link", "meta", "base", "form", "video"):
        yield f"<{tag}>"
    links = "data:application/vnd" if "download" in attributes else "https?://|/(?!/)|#"
    allowed = {"src": "data:image/", "href": links if tag == "a" else "#"}
    for name, value in attributes.items():
        fetches = name in ("style", "fill", "stroke") and re.search(r"url\((?!#)", value)
        if name.startswith("on") or fetches or not re.match(allowed.get(name, ""), value):
            yield f"<{tag} {name}={value[:60]}>"
