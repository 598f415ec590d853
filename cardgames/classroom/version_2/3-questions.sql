-- Unused: the teacher's page reads the book itself.
CREATE TABLE book_questions (
    source TEXT PRIMARY KEY,                -- 4a, or 3.1
    chapter INTEGER NOT NULL,
    wording TEXT NOT NULL
);

-- What was put to the class. Each keeps its own words, so that it reads the same under a later release.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    source TEXT,                            -- NULL if the teacher typed it
    wording TEXT NOT NULL,                  -- JSON, with each text in every language: see stored_questions.py
    solution TEXT,                          -- JSON, once it has been worked out
    stage TEXT NOT NULL DEFAULT 'open' CHECK (stage IN ('open', 'spread', 'answer')),
    withdrawn INTEGER NOT NULL DEFAULT 0,
    sent REAL NOT NULL
);

CREATE TABLE answers (
    question INTEGER NOT NULL REFERENCES questions,
    pupil INTEGER NOT NULL REFERENCES pupils,
    given TEXT NOT NULL,                    -- JSON: an option's place, a number as it was typed, or the bars' lengths
    PRIMARY KEY (question, pupil)
) WITHOUT ROWID;

-- How far the class has come in each ready lesson: the part in hand, from 0.
CREATE TABLE lessons (
    chapter INTEGER PRIMARY KEY,
    part INTEGER NOT NULL DEFAULT 0
);

-- The parts that have begun, each with the question that it sent or the round that it seated.
CREATE TABLE lesson_parts (
    chapter INTEGER NOT NULL REFERENCES lessons,
    part INTEGER NOT NULL,
    question INTEGER REFERENCES questions,
    round INTEGER REFERENCES rounds,
    PRIMARY KEY (chapter, part)
) WITHOUT ROWID;

-- The question on the screens, which holds the games; and the ready lesson on the teacher's page.
ALTER TABLE class ADD COLUMN question INTEGER REFERENCES questions;
ALTER TABLE class ADD COLUMN lesson INTEGER REFERENCES lessons;
