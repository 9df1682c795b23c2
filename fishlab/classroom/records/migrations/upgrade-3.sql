-- From version 2 to version 3. Statements end at each semicolon, so comments have none.

-- JSON: by column, the whole of each answer that `cells` holds only the start of.
ALTER TABLE form_rows ADD COLUMN long_cells TEXT NOT NULL DEFAULT '{}';

-- By the lesson's id and not its key, so that they outlast its revisions. The mark is JSON.
CREATE TABLE marks (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    alias TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (class, lesson, alias)
);
CREATE TABLE comments (lesson TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (lesson, text));
-- What a grade counts, as the teacher last chose.
CREATE TABLE grading (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    credit TEXT NOT NULL CHECK (credit IN ('completion', 'post-quiz')),
    points REAL NOT NULL,
    writing_percent INTEGER NOT NULL
);

ALTER TABLE assignment ADD COLUMN has_starters INTEGER NOT NULL DEFAULT FALSE;
-- The lessons that a class may take beside the assigned one, as they were last set up.
CREATE TABLE open_lessons (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    seed INTEGER NOT NULL,
    revealed INTEGER NOT NULL DEFAULT FALSE,
    opened_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (class, lesson)
);
INSERT INTO open_lessons SELECT class, lesson, seed, revealed, resumed_at FROM assignment;

PRAGMA user_version = 3;
