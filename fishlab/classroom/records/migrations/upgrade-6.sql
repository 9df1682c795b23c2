-- From version 5 to version 6. Statements end at each semicolon, so comments have none.

-- By a lesson's key, the wordings whose results the teacher has said to count together.
CREATE TABLE wordings_together (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    wording TEXT NOT NULL,
    PRIMARY KEY (class, lesson, wording)
);

PRAGMA user_version = 6;
