"""How a student comes to a table, by its word."""

import re
import unicodedata

from fishlab.classroom.live.class_session import Assignment, Member
from fishlab.classroom.live.tables.game_table import GameTable, Sitter
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.content.editions import DEFAULT_EDITION
from fishlab.refusal import Refusal
from fishlab.words import _

MAX_WORD = 20
# By one student in one lesson.
MAX_OPENED = 10


def typed_word(text: str) -> str:
    word = unicodedata.normalize("NFKC", text[:200]).strip().casefold()
    if not re.fullmatch(rf"[^\W_][\w-]{{0,{MAX_WORD - 1}}}", word):
        raise Refusal(
            _("A table’s word is up to {most} letters or digits, with no spaces.", most=MAX_WORD)
        )
    return word


def sit(
    store: TableStore,
    member: Member,
    typed: str,
    game: TableGame | None = None,
    on_purpose: bool = False,
) -> GameTable:
    """Seats them at that table, which is opened if need be, and must play `game` if one is given.

    Unless it is `on_purpose` it may be a reload, which must not undo their leaving, a move by
    their teacher or the end of their game.
    """
    word, me, lesson_id = typed_word(typed), member.return_code, game.lesson_id if game else ""
    with store.live.db.transaction():
        today = store.today_for(member, lesson_id)
        tables = store.at_word(word, today) if today else []
        table = tables[-1] if tables else None
        theirs = next((one for one in reversed(tables) if one.species_of(me)), None)
        if theirs and not (on_purpose and theirs.stage == "over"):
            return _if_playing(game, theirs)
        table = None if table is theirs else table
        if table and me in table.has_sat and not on_purpose:
            raise Refusal(_("You no longer have a seat at table “{word}”.", word=word))
        today = store.in_session(member, lesson_id)
        _leave_for_another(store, member, today, on_purpose)
        if table is None:
            table = _open(store, member, today, word, game or TableGame.free_play(DEFAULT_EDITION))
        else:
            # A lesson's game is played in the lesson, where they may have a quiz to do first.
            is_early = table.game.lesson_key and not game
            if is_early and table.game.edit != today.edit:
                raise _another_game(table)
            _if_playing(game, table).admit(Sitter(me, "expected" if is_early else "here"))
            check_weather_is_new(store, me, table)
        store.save(table)
    return table


def check_weather_is_new(store: TableStore, member: str, table: GameTable) -> None:
    if table.seed in store.seeds_played(member):
        raise Refusal(
            _(
                "Table “{word}” has the same weather as a game that this player has finished."
                " Choose another table.",
                word=table.word,
            )
        )


def _if_playing(game: TableGame | None, table: GameTable) -> GameTable:
    if game and (game.lesson_key, game.edit) != (table.game.lesson_key, table.game.edit):
        raise _another_game(table)
    return table


def _another_game(table: GameTable) -> Refusal:
    return Refusal(
        _("Table “{word}” is playing another game. Choose another word.", word=table.word)
    )


def _leave_for_another(
    store: TableStore, member: Member, today: Assignment, on_purpose: bool
) -> None:
    if not (old := store.current(member, today)):
        return
    if old.stage == "playing" and old.presence_of(member.return_code) != "expected":
        raise Refusal(
            _("You are in a game at table “{word}”. Finish it, or leave it, first.", word=old.word)
        )
    if old.is_dealt and not on_purpose:
        raise Refusal(_("Your teacher has given you a seat at table “{word}”.", word=old.word))
    old.vacate(member.return_code)
    store.save(old)


def _open(
    store: TableStore, member: Member, today: Assignment, word: str, game: TableGame
) -> GameTable:
    if word in store.words_of_others(today.class_name):
        raise Refusal(
            _("“{word}” is the word of another class’s table. Choose another word.", word=word)
        )
    counted = store.live.db.execute(
        "UPDATE members SET tables_opened = tables_opened + 1"
        " WHERE return_code = ? AND tables_opened < ?",
        [member.return_code, MAX_OPENED],
    )
    if not counted.rowcount:
        raise Refusal(
            _(
                "You have opened {most} tables, which is the limit for one lesson."
                " You can still join someone else’s.",
                most=MAX_OPENED,
            )
        )
    table = store.open(today, word, game)
    table.admit(Sitter(member.return_code))
    store.give_weather(table, today)
    return table
