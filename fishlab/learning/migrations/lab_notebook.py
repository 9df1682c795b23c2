"""Version 1 of the lab notebook, whose findings had no edition, bot or curves."""

from typing import Any

from fishlab.content.files import convert


def edition_and_bot(reef: Any, target: Any) -> tuple[Any, str]:
    """When saving a reef, `reef` named the scenario, and every scenario was on one edition."""
    return reef if target is None else "Classroom", "greedy"


def upgraded(notebook: dict[str, Any], origin: str) -> dict[str, Any]:
    """Later versions need only their defaults. Any damage is left for the reader to report."""
    version, findings = notebook.get("version", 1), notebook.get("findings")
    if convert(version, int, origin, "version") != 1 or not isinstance(findings, list):
        return notebook
    return notebook | {"findings": [_upgraded(f) if isinstance(f, dict) else f for f in findings]}


def _upgraded(finding: dict[str, Any]) -> dict[str, Any]:
    edition, bot = edition_and_bot(finding.get("reef", ""), finding.get("target"))
    return finding | {"edition": edition, "bot": bot, "curves": {}}
