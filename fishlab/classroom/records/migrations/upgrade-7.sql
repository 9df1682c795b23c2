-- From version 6 to version 7. Statements end at each semicolon, so comments have none.

-- The lessons from links and files that the teacher has added. Each source is JSON.
CREATE TABLE sent_lessons (edit TEXT PRIMARY KEY, source TEXT NOT NULL);
-- Work from one edit that the teacher has said to grade by another, or with '' by the original.
CREATE TABLE stand_ins (edit TEXT PRIMARY KEY, graded_as TEXT NOT NULL);

-- The sent lesson that the class takes, if any.
ALTER TABLE open_lessons ADD COLUMN edit TEXT NOT NULL DEFAULT '';
-- Whether it came before its lesson, so that its games could not be checked.
ALTER TABLE hand_ins ADD COLUMN has_waited INTEGER NOT NULL DEFAULT FALSE;

PRAGMA user_version = 7;
