"""A lesson with another length of game, or other threats."""

from msgspec.structs import replace

from fishlab.learning.sent.source import LessonSource
from fishlab.pages.editor.game.rules import THREATS, Choice, Level, UsualGame, game_of
from fishlab.pages.editor.game.sentences import following
from fishlab.refusal import Refusal


def with_length(source: LessonSource, rounds: int) -> LessonSource:
    usual, choice = game_of(source)
    if rounds not in (lengths := usual.lengths):
        raise Refusal(f"This game can last from {lengths[0]} to {lengths[-1]} rounds.")
    changed = _with_choice(source, usual, choice._replace(rounds=rounds))
    return following(changed, usual.edition, choice.rounds, rounds)


def with_threat(source: LessonSource, family: str, level: Level) -> LessonSource:
    usual, choice = game_of(source)
    if family not in usual.families or level not in usual.levels(family):
        raise Refusal("That is not one of the choices for this game. Nothing was changed.")
    if level == "off" and family in tested_threats(source):
        raise Refusal(f"{THREATS[family]} must stay on, because students have to test it.")
    return _with_choice(source, usual, choice._replace(threats=choice.threats | {family: level}))


def tested_threats(source: LessonSource) -> set[str]:
    return {step["must_change"] for step in source.plan["steps"] if "must_change" in step}


def _with_choice(source: LessonSource, usual: UsualGame, choice: Choice) -> LessonSource:
    return replace(source, plan=source.plan | {"rules": usual.rules_for(choice)})
