-- The number of a pupil's personal versions, once any was issued.
ALTER TABLE pupils ADD COLUMN version INTEGER;
-- JSON: each grade, with the least per cent that earns it. NULL for no grades.
ALTER TABLE class ADD COLUMN scale TEXT;

CREATE TABLE homework (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    due TEXT NOT NULL,                      -- the last day, such as 2026-09-01, or empty
    exercises TEXT NOT NULL,                -- JSON: by id, that id or the pupil's copy of a teacher's exercise
    source TEXT NOT NULL,                   -- the teacher's Python file
    questions TEXT NOT NULL,                -- JSON: those written in the form, with their answers
    personal INTEGER NOT NULL,
    is_shown INTEGER NOT NULL DEFAULT 1,
    is_returned INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE files (
    digest TEXT PRIMARY KEY,
    content BLOB NOT NULL                   -- compressed with zlib
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    homework INTEGER NOT NULL REFERENCES homework,
    digest TEXT REFERENCES files,           -- NULL if only its name is kept
    label TEXT NOT NULL,                    -- its path, as it came
    signed TEXT NOT NULL,                   -- the names in it
    saved REAL NOT NULL,
    is_late INTEGER,                        -- where the time does not tell, or the teacher has said
    typed TEXT,                             -- JSON: the answers, if they were typed on the pupil's page
    device INTEGER,                         -- if the pupil handed it in to the class
    pupil INTEGER REFERENCES pupils,
    is_settled INTEGER NOT NULL DEFAULT 0,  -- the teacher has said whose it is, or with no pupil left it out
    trouble TEXT,                           -- JSON: why it cannot be marked
    doubt TEXT,                             -- JSON: why it counts for nobody yet
    suspects TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX attempts_by_homework ON attempts (homework);
CREATE INDEX attempts_by_file ON attempts (digest);

-- What the marker made of a file, so that it is run only once.
CREATE TABLE runs (
    homework INTEGER NOT NULL REFERENCES homework,
    digest TEXT NOT NULL REFERENCES files,
    statuses TEXT NOT NULL,                 -- JSON, by exercise
    detail TEXT NOT NULL,                   -- JSON: see marking/stored.py
    PRIMARY KEY (homework, digest)
);

-- The teacher's word on one answer. Marking never touches this table, or the next.
CREATE TABLE judgements (
    homework INTEGER NOT NULL REFERENCES homework,
    pupil INTEGER NOT NULL REFERENCES pupils,
    exercise TEXT NOT NULL,                 -- empty for a comment on the whole
    points REAL,
    comment TEXT NOT NULL,
    attempt INTEGER,                        -- the one that it was about
    PRIMARY KEY (homework, pupil, exercise)
) WITHOUT ROWID;

CREATE TABLE allowances (
    homework INTEGER NOT NULL REFERENCES homework,
    pupil INTEGER NOT NULL REFERENCES pupils,
    due TEXT NOT NULL,
    is_excused INTEGER NOT NULL,
    PRIMARY KEY (homework, pupil)
) WITHOUT ROWID;

CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    homework INTEGER NOT NULL REFERENCES homework,
    exercise TEXT NOT NULL,
    deals INTEGER NOT NULL
);

CREATE TABLE standings (
    league INTEGER NOT NULL REFERENCES leagues,
    pupil INTEGER NOT NULL REFERENCES pupils,
    figures TEXT NOT NULL,                  -- JSON, by language: its row of the table
    failure TEXT                            -- JSON, by language
);

CREATE TABLE league_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL REFERENCES leagues,
    first INTEGER NOT NULL REFERENCES pupils,
    second INTEGER NOT NULL REFERENCES pupils,
    record TEXT NOT NULL
);
