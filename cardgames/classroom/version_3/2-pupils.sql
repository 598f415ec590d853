-- A browser's claim to be a pupil. Whatever it sends is marked with it, so that a wrong claim can be undone.
CREATE TABLE devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE,             -- its cookie
    pupil INTEGER NOT NULL REFERENCES pupils,
    state TEXT NOT NULL CHECK (state IN ('asking', 'in', 'refused', 'undone')),
    since REAL
);
INSERT INTO devices (id, token, pupil, state) SELECT id, token, id, 'in' FROM pupils WHERE name != '';

-- What else has meant a pupil: an earlier name, or an id in a list.
CREATE TABLE spellings (
    pupil INTEGER NOT NULL REFERENCES pupils,
    spelling TEXT NOT NULL,
    is_id INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (pupil, spelling)
) WITHOUT ROWID;

-- A pupil with no row was not in the class yet, or left no trace in an earlier version's file.
CREATE TABLE attendance (
    lesson INTEGER NOT NULL REFERENCES lessons,
    pupil INTEGER NOT NULL REFERENCES pupils,
    came INTEGER NOT NULL DEFAULT 0,        -- 1: a page opened under the name; 2: somebody also used it
    marked INTEGER,                         -- the teacher's word, which overrules that
    device INTEGER,                         -- the last that they used, and the first
    first_device INTEGER,
    tablet INTEGER,                         -- the same for pupils who share one
    PRIMARY KEY (lesson, pupil)
) WITHOUT ROWID;
INSERT INTO attendance (lesson, pupil, came)
SELECT lesson, pupil, 2 FROM dated JOIN seats ON kind = 'game' AND game = subject WHERE NOT missed
UNION SELECT lesson, pupil, 2 FROM dated JOIN answers ON kind = 'question' AND question = subject
UNION SELECT lesson, pupil, 2 FROM predictions JOIN variants ON variants.id = variant JOIN rounds ON rounds.id = round
UNION SELECT lesson.id, pupils.id, 2 FROM lesson, pupils WHERE attendance != 'absent' AND began IS NOT NULL;
INSERT OR IGNORE INTO attendance (lesson, pupil) SELECT lesson.id, pupils.id FROM lesson, pupils WHERE marked IS NOT NULL;
UPDATE attendance SET marked = (SELECT marked FROM pupils WHERE id = pupil) WHERE lesson = (SELECT id FROM lesson);
DROP TABLE dated;

-- Who belongs to a table in a round. It is kept after the round, so that the round can come back.
CREATE TABLE seatings (
    round INTEGER NOT NULL REFERENCES rounds,
    pupil INTEGER NOT NULL REFERENCES pupils,
    table_id INTEGER NOT NULL REFERENCES tables,
    place INTEGER NOT NULL,
    away INTEGER NOT NULL DEFAULT 0,        -- a bot has stood in, and the pupil has not moved since
    PRIMARY KEY (round, pupil),
    UNIQUE (table_id, place)
);
INSERT INTO seatings
SELECT (SELECT max(id) FROM rounds), pupil, table_id, place, away FROM places JOIN pupils ON id = pupil;
DROP TABLE places;

CREATE TABLE new_pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,                     -- empty once it is erased
    return_code TEXT NOT NULL UNIQUE,       -- lets another device in
    removed INTEGER NOT NULL DEFAULT 0,
    listed INTEGER NOT NULL DEFAULT 0,      -- is on a list that the teacher gave
    used INTEGER NOT NULL DEFAULT 0         -- has come in, so nobody may take the name unasked
);
INSERT INTO new_pupils SELECT id, name, return_code, removed, 0, 1 FROM pupils;

ALTER TABLE answers ADD COLUMN device INTEGER;
ALTER TABLE answers ADD COLUMN time REAL;
UPDATE answers SET device = pupil, time = (SELECT sent FROM questions WHERE id = question);
ALTER TABLE predictions ADD COLUMN device INTEGER;
UPDATE predictions SET device = pupil;
ALTER TABLE moves ADD COLUMN device INTEGER;
UPDATE moves SET device = pupil;
ALTER TABLE pages ADD COLUMN device INTEGER;
-- JSON: the hands that every game begins with, and the name of that position. NULL for a deal.
ALTER TABLE variants ADD COLUMN position TEXT;

DROP VIEW lesson;
DROP TABLE pupils;
DROP TABLE class;
ALTER TABLE new_pupils RENAME TO pupils;
ALTER TABLE new_class RENAME TO class;
