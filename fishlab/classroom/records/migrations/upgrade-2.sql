-- From version 1 to version 2. Statements end at each semicolon, so comments have none.

-- A form is known by its titles. The last three columns are JSON.
CREATE TABLE forms (
    id INTEGER PRIMARY KEY,
    titles TEXT NOT NULL UNIQUE,
    -- What each column is taken for, and those of them that the teacher chose.
    roles TEXT NOT NULL DEFAULT '[]',
    chosen TEXT NOT NULL DEFAULT '{}'
);
-- Kept so that they can be read again, when a roster arrives or a column gets another role.
CREATE TABLE form_rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    form INTEGER NOT NULL REFERENCES forms,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    file TEXT NOT NULL,
    number INTEGER,
    cells TEXT NOT NULL,
    UNIQUE (form, cells)
);

-- Not a foreign key: a row may hold a code for another class, which outlives this one.
ALTER TABLE hand_ins ADD COLUMN form_row INTEGER;
-- A row whose columns name two senders is read twice, as 0 and 1.
ALTER TABLE hand_ins ADD COLUMN reading INTEGER NOT NULL DEFAULT 0;
-- The form's own timestamp, as it wrote it.
ALTER TABLE hand_ins ADD COLUMN sent_at TEXT NOT NULL DEFAULT '';
ALTER TABLE hand_ins ADD COLUMN account TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX read_once ON hand_ins (form_row, code, reading) WHERE form_row IS NOT NULL;
DROP INDEX imported_once;
CREATE UNIQUE INDEX imported_once ON hand_ins (code, name, email, number, login)
    WHERE member IS NULL AND form_row IS NULL;
ALTER TABLE unread ADD COLUMN form_row INTEGER;
CREATE INDEX unread_by_row ON unread (form_row);

ALTER TABLE rosters ADD COLUMN account TEXT NOT NULL DEFAULT '';
ALTER TABLE pairings ADD COLUMN account TEXT NOT NULL DEFAULT '';
-- 'student', 'stranger' (not on the roster) or 'retake' (another attempt counts).
ALTER TABLE pairings ADD COLUMN kind TEXT NOT NULL DEFAULT 'student';
-- In version 1, a pairing with nobody meant that there was no pairing.
DELETE FROM pairings WHERE name || email || number || login = '';

PRAGMA user_version = 2;
