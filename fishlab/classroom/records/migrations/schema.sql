-- Version 1, which the upgrades build on. Statements end at each semicolon, so comments have none.

CREATE TABLE classes (name TEXT PRIMARY KEY);
CREATE TABLE lessons (key TEXT PRIMARY KEY, content TEXT NOT NULL);

-- Every code handed in is kept. Which of a student's codes counts is decided on reading.
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    alias TEXT NOT NULL,
    code TEXT NOT NULL,
    name TEXT NOT NULL,
    email TEXT NOT NULL DEFAULT '',
    number TEXT NOT NULL DEFAULT '',
    login TEXT NOT NULL DEFAULT '',
    -- These three are set for work done on the class server.
    member TEXT REFERENCES members ON DELETE CASCADE,
    lesson TEXT,
    changed_at REAL,
    UNIQUE (member, lesson)
);
CREATE UNIQUE INDEX imported_once ON hand_ins (code, name, email, number, login)
    WHERE member IS NULL;
-- Students whose code could not be read, so that they are not taken for having done nothing.
CREATE TABLE unread (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    origin TEXT NOT NULL,
    reason TEXT NOT NULL,
    name TEXT NOT NULL, email TEXT NOT NULL, number TEXT NOT NULL, login TEXT NOT NULL,
    PRIMARY KEY (class, name, email, number, login)
);

CREATE TABLE rosters (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL, email TEXT NOT NULL, number TEXT NOT NULL, login TEXT NOT NULL
);
CREATE TABLE pairings (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    alias TEXT NOT NULL,
    name TEXT NOT NULL, email TEXT NOT NULL, number TEXT NOT NULL, login TEXT NOT NULL,
    PRIMARY KEY (class, alias)
);

-- Students who have joined the class server, and the one kernel that may save for each.
CREATE TABLE members (
    return_code TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    kernel TEXT UNIQUE
);
-- What the class server is doing now.
CREATE TABLE assignment (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    seed INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    revealed INTEGER NOT NULL,
    resumed_at REAL NOT NULL
);
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

PRAGMA user_version = 1;
