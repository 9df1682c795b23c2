-- From version 4 to version 5. Statements end at each semicolon, so comments have none.

-- How a class's lesson is set up is kept in `open_lessons` alone, even while it is closed.
ALTER TABLE open_lessons ADD COLUMN has_starters INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE open_lessons ADD COLUMN same_weather INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE open_lessons ADD COLUMN is_open INTEGER NOT NULL DEFAULT TRUE;
REPLACE INTO open_lessons
    SELECT class, lesson, today.seed, today.revealed, coalesce(opened_at, resumed_at),
        today.has_starters, today.same_weather, TRUE
    FROM assignment AS today LEFT JOIN open_lessons USING (class, lesson);

ALTER TABLE assignment RENAME TO assignment_4;
CREATE TABLE assignment (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    paused INTEGER NOT NULL,
    resumed_at REAL NOT NULL
);
INSERT INTO assignment SELECT only_row, class, lesson, paused, resumed_at FROM assignment_4;
DROP TABLE assignment_4;

-- What a grade counts. NULL is for what the teacher has not said.
CREATE TABLE usual_scheme (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    credit TEXT NOT NULL CHECK (credit IN ('completion', 'post-quiz')),
    points REAL,
    writing_percent INTEGER
);
INSERT INTO usual_scheme SELECT * FROM grading;
DROP TABLE grading;
-- For a class that came from a backup in which its grades counted something else.
CREATE TABLE class_schemes (
    class TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    credit TEXT NOT NULL CHECK (credit IN ('completion', 'post-quiz')),
    points REAL,
    writing_percent INTEGER
);

-- A rejected row belongs to a lesson, by its id. An empty one stands for every lesson.
CREATE TABLE unread_by_lesson (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    origin TEXT NOT NULL,
    reason TEXT NOT NULL,
    name TEXT NOT NULL, email TEXT NOT NULL, number TEXT NOT NULL, login TEXT NOT NULL,
    form_row INTEGER,
    lesson TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (class, lesson, name, email, number, login)
);
INSERT INTO unread_by_lesson SELECT *, '' FROM unread ORDER BY rowid;
DROP TABLE unread;
ALTER TABLE unread_by_lesson RENAME TO unread;
CREATE INDEX unread_by_row ON unread (form_row);

-- JSON: what the last import changed in each class, so that it can be undone.
CREATE TABLE last_import (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    changes TEXT NOT NULL
);

PRAGMA user_version = 5;
