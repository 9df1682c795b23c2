"""Lessons as a teacher might edit them, and the work that students do in them."""

from base64 import b64encode
from copy import deepcopy
from random import Random

from msgspec.structs import replace

from fishlab.learning import code
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import lesson_from, source_of
from harness.classes import finished
from harness.student import FIRST, UNIT

PICTURE = b"\x89PNG\r\n\x1a\n" + Random(1).randbytes(150_000)


def edited(criterion="", moves_key=False, question="", prose="", title="", of=FIRST, **changes):
    """Its source. A `criterion` becomes the whole rubric, with the id that our first one has."""
    source = deepcopy(source_of(UNIT[of]))
    first = source.quiz["questions"][0]
    if criterion:
        source.plan["rubric"] = [
            {"id": "claim", "name": criterion, "levels": ["No", "So-so", "Yes"]}
        ]
    if moves_key:
        right = next(one for one in first["choices"] if one.get("right"))
        wrong = next(one for one in first["choices"] if not one.get("right"))
        wrong.pop("misconception", None)
        right["right"], wrong["right"] = False, True
    first["text"] = question or first["text"]
    source.plan["title"] = title or source.plan["title"]
    if prose:
        source.prose["^"] = [prose]
    return replace(source, **changes)


def with_picture(source):
    address = f"data:image/png;base64,{b64encode(PICTURE).decode()}"
    prose = source.prose | {"^": ["Our pier: ![The pier](attachment:pier)"]}
    return replace(source, prose=prose, pictures={"pier": address})


def link_to(source):
    return f"https://school.example/reef/lesson/{source.id}/?class=3#edit={pack(source)}"


def work_in(source, number, class_label="Period 3", **changes):
    """The code of a student who gave every one of its right answers in the second quiz."""
    lesson = lesson_from(source)
    versions = {"plan_version": lesson.plan_version, "quiz_version": lesson.quiz_version}
    progress = replace(
        finished(number), lesson=lesson.id, class_label=class_label, edit=lesson.edit, **versions
    )
    progress.answers["post-quiz"].choices = [one.key for one in lesson.quiz.questions]
    return code.encode(replace(progress, **changes))
