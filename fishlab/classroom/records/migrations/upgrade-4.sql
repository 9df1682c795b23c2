-- From version 3 to version 4. Statements end at each semicolon, so comments have none.

CREATE TABLE game_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- The lesson that the class had open. NULL once the teacher has cleared the table away.
    during TEXT,
    -- JSON. The next three columns repeat parts of it, for searching.
    record TEXT NOT NULL,
    word TEXT NOT NULL,
    members TEXT NOT NULL,
    -- NULL once the game is over. As text, since SQLite's integers stop at 63 bits.
    secret_seed TEXT,
    -- Nanoseconds, and greater than any before it.
    changed_at INTEGER NOT NULL
);
CREATE INDEX tables_by_class ON game_tables (class, during);
CREATE INDEX tables_by_change ON game_tables (changed_at);
CREATE INDEX tables_by_seed ON game_tables (secret_seed);

ALTER TABLE assignment ADD COLUMN same_weather INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE members ADD COLUMN tables_opened INTEGER NOT NULL DEFAULT 0;

PRAGMA user_version = 4;
