"""The link that opens a lesson on Binder."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from fishlab.content.lessons import Lesson
from fishlab.learning.class_link import query_of
from fishlab.learning.sent.link import page_of
from fishlab.refusal import Refusal

_REPOSITORY = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)?"
    r"(?P<name>[\w-]+/[\w.-]+?)(?:\.git)?(?:[/?#].*)?",
    re.ASCII,
)
_USUAL_BRANCHES = {"head", "main", "master", "develop"}


def binder_link(
    repository: str, ref: str, lesson: Lesson | None, settings: Mapping[str, str]
) -> str:
    """The first two are as typed. With no lesson, it leads to the home page."""
    if not (found := _REPOSITORY.fullmatch(repository.strip())):
        raise Refusal("Give the repository as OWNER/NAME, or paste its address on github.com.")
    if not re.fullmatch(r"\w[\w./-]*", ref := ref.strip(), re.ASCII):
        raise Refusal("Give the commit or tag to launch, such as v1.0.")
    if ref.lower() in _USUAL_BRANCHES:
        raise Refusal(
            f"“{ref}” is a branch, so it can change. Give a commit or tag, so that the quiz cannot"
            " change under your class and Binder does not rebuild during it."
        )
    # Binder passes on nothing but `urlpath`, so the fragment goes inside it too.
    page = _notebook(lesson, settings.get("edit", "")) + query_of(settings)
    launch = f"https://mybinder.org/v2/gh/{found['name']}/{quote(ref, safe='')}"
    return f"{launch}?urlpath={quote(page, safe='')}"


def _notebook(lesson: Lesson | None, edit: str) -> str:
    if not lesson:
        return "voila/render/notebooks/home.ipynb"
    host = "lab/tree" if lesson.plan.needs_jupyterlab else "voila/render"
    return f"{host}/lessons/{quote(page_of(edit) or lesson.id)}.ipynb"
