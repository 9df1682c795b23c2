"""The link that opens a lesson on Binder."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from fishlab.content.lessons import Lesson
from fishlab.learning.class_link import query_of
from fishlab.refusal import Refusal

_REPOSITORY = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)?"
    r"(?P<name>[\w-]+/[\w.-]+?)(?:\.git)?(?:[/?#].*)?",
    re.ASCII,
)
_USUAL_BRANCHES = {"head", "main", "master", "develop"}


def binder_link(repository: str, ref: str, lesson: Lesson, settings: Mapping[str, str]) -> str:
    """The first two are as typed. Binder passes on only `urlpath`, so a fragment goes inside it."""
    if not (found := _REPOSITORY.fullmatch(repository.strip())):
        raise Refusal("Give the repository as OWNER/NAME, or paste its address on github.com.")
    if not re.fullmatch(r"\w[\w./-]*", ref := ref.strip(), re.ASCII):
        raise Refusal("Give the commit or tag to launch, such as v1.0.")
    if ref.lower() in _USUAL_BRANCHES:
        raise Refusal(
            f"“{ref}” is a branch, so it can change. Give a commit or tag, so that the quiz cannot"
            " change under your class and Binder does not rebuild during it."
        )
    host = "lab/tree" if lesson.plan.needs_jupyterlab else "voila/render"
    page = f"{host}/lessons/{quote(lesson.id)}.ipynb{query_of(settings)}"
    launch = f"https://mybinder.org/v2/gh/{found['name']}/{quote(ref, safe='')}"
    return f"{launch}?urlpath={quote(page, safe='')}"
