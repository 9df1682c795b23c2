"""Babel passes over a sentence that is inside the call for another, and says nothing."""

import ast

from fishlab.paths import PACKAGE
from translating.extracting import english


def test_every_sentence_in_the_code_reaches_the_catalog():
    written = {
        call.args[0].value
        for path in PACKAGE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("_", "Phrase", "ngettext")
        if isinstance(call.args[0], ast.Constant)
    }
    extracted = {message.id[0] if message.pluralizable else message.id for message in english()}
    assert "End turn" in written
    assert written - extracted == set()
