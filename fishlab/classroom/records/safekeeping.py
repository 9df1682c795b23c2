"""Looking after the file of classes: noticing damage, keeping a good copy, and going back to it."""

import os
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import quote

from fishlab.classroom.records.database import (
    CAREFUL_DELETION,
    FILE_NAME,
    PATIENCE_SECONDS,
    Database,
    StorageError,
    backup_of,
    columns_by_table,
    explaining_failure_to_open,
    open_database,
)
from fishlab.classroom.records.migrations.upgrades import SCHEMA_VERSION
from fishlab.refusal import Refusal

GOOD_COPY = "classes.last-good.sqlite3"
_LOG, _LOG_INDEX, _LOCK = f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", "classes.lock"
# SQLite's own check misses the loss of a long text's last page, which holds more than this.
_LOST_PAGE = bytes(400)


def open_checked(folder: Path) -> Database:
    """A damaged file is refused and left as it is. A sound one is copied."""
    path = folder / FILE_NAME
    with _alone_in(folder):
        with explaining_failure_to_open(path):
            if (damage := _damage_in(folder)) and _has_stale_log(folder):
                _set_aside(folder, _LOG)
                damage = ""
        if damage:
            raise StorageError(f"{path} {damage}. {_way_back(folder)}")
        db = open_database(folder)
        _keep_good_copy(db, folder)
    return db


def put_away(folder: Path) -> None:
    """After a stop, the one file holds everything, and there is no log to spoil another copy."""
    if (folder / FILE_NAME).exists():
        # A file that does not open is reported at the next start.
        with suppress(StorageError), closing(open_checked(folder)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def recover(folder: Path) -> str:
    """Puts the good copy in place of a damaged file, and says what it did."""
    path, copy = folder / FILE_NAME, folder / GOOD_COPY
    if not (path.exists() or copy.exists()):
        raise Refusal(f"There are no classes in {folder}. Give their folder with --data.")
    with _alone_in(folder):
        if not _damage_in(folder):
            raise Refusal(f"{path} is not damaged. Nothing was changed.")
        said = f"The damaged file is in {_set_aside(folder, FILE_NAME)}. " if path.exists() else ""
        if not _is_sound(copy):
            if copy.exists():
                _set_aside(folder, GOOD_COPY)
            return f"{said}There is no good copy. Start fishlab and restore a backup."
        for name in _LOG, _LOG_INDEX:
            (folder / name).unlink(missing_ok=True)
        shutil.copy(copy, path)
    return f"{said}Your classes are back as they were on {_date_of(copy)}. Start fishlab again."


def forget_class(folder: Path, name: str, aliases: set[str], others: Collection[str]) -> None:
    """From the log and every copy. In a copy it may have another name, but has the same work."""
    path = folder / FILE_NAME
    copies = [folder / GOOD_COPY, *(backup_of(path, old) for old in range(1, SCHEMA_VERSION))]
    with _alone_in(folder):
        for copy in filter(Path.is_file, copies):
            with suppress(sqlite3.Error), closing(_connect(copy, "mode=rw")) as db:
                db.executescript(CAREFUL_DELETION)
                work = db.execute("SELECT class, alias FROM hand_ins").fetchall()
                names = {theirs for theirs, alias in work if alias in aliases} - {*others}
                for one in {name, *names}:
                    db.execute("DELETE FROM classes WHERE name = ?", [one])
    put_away(folder)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Other processes wait their turn. SQLite's locks work everywhere, and end with a crash."""
    with explaining_failure_to_open(folder / FILE_NAME):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / _LOCK, PATIENCE_SECONDS)
        lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
    with closing(lock):
        yield


def _damage_in(folder: Path) -> str:
    if not (path := folder / FILE_NAME).exists():
        return "is missing" if (folder / GOOD_COPY).exists() else ""
    return "" if _is_sound(path) else "is damaged and cannot be opened. It has been left as it is"


def _is_sound(path: Path, mode: str = "mode=ro") -> bool:
    # SQLite would take an empty file for a new database, and delete its log.
    if not (path.exists() and path.stat().st_size):
        return False
    try:
        with closing(_connect(path, mode)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            return version > SCHEMA_VERSION or (version > 0 and is_whole(db))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise
    # From a damaged table's or column's name.
    except UnicodeDecodeError:
        return False


def is_whole(db: sqlite3.Connection) -> bool:
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return False
    for table, columns in columns_by_table(db).items():
        has_lost_a_page = " OR ".join(f'instr(CAST("{one}" AS BLOB), ?1)' for one in columns)
        if db.execute(f'SELECT 1 FROM "{table}" WHERE {has_lost_a_page}', [_LOST_PAGE]).fetchone():
            return False
    return True


def _has_stale_log(folder: Path) -> bool:
    """A file that is sound until its log is applied is a copy, put back beside another's log."""
    return (folder / _LOG).exists() and _is_sound(folder / FILE_NAME, "immutable=1")


def _set_aside(folder: Path, name: str) -> Path:
    """With any log, in a new folder."""
    place = Path(mkdtemp(prefix=f"set-aside-{datetime.now():%Y-%m-%d}-", dir=folder))
    for one in name, _LOG, _LOG_INDEX:
        with suppress(FileNotFoundError):
            (folder / one).rename(place / one)
    return place


def _keep_good_copy(db: Database, folder: Path) -> None:
    """On a full disk the earlier copy stays, and the classes still open."""
    unfinished = folder / f"{GOOD_COPY}.part"
    with suppress(OSError, sqlite3.Error):
        try:
            unfinished.unlink(missing_ok=True)
            unfinished.touch(mode=0o600)
            with closing(sqlite3.connect(unfinished)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            unfinished.replace(folder / GOOD_COPY)
        finally:
            unfinished.unlink(missing_ok=True)


def _way_back(folder: Path) -> str:
    command = f'fishlab recover --data "{folder}"'
    if not (copy := folder / GOOD_COPY).exists():
        return f"To set it aside and start with no classes, stop fishlab and run: {command}"
    afresh = "" if (folder / FILE_NAME).exists() else f"To start with no classes, delete {copy}. "
    return (
        f"There is a good copy of your classes from {_date_of(copy)}. {afresh}"
        f"To go back to the copy, stop fishlab and run: {command}"
    )


def _date_of(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%B %d, %Y, at %H:%M}"


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # Not `as_uri`, which makes a network share's name a host, and SQLite refuses those.
    address = f"file:{quote(os.fsencode(path), safe='')}?{mode}"
    return sqlite3.connect(address, PATIENCE_SECONDS, isolation_level=None, uri=True)
