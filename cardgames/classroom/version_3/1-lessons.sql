DROP VIEW held_places;
DROP VIEW present;
DROP TABLE book_questions;

-- How far the class has come in each chapter's plan. A part is a question's id, 'play 1', 'talk 1' or 'end'.
CREATE TABLE plan_parts (
    chapter INTEGER NOT NULL,
    part TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('begun', 'passed', 'undone')),
    subject INTEGER,                        -- the question that it sent, or the round that it seated
    lesson INTEGER REFERENCES lessons,
    PRIMARY KEY (chapter, part)
) WITHOUT ROWID;
INSERT OR REPLACE INTO plan_parts (chapter, part, state, subject)
SELECT chapter,
       CASE WHEN question IS NOT NULL THEN (SELECT source FROM questions WHERE id = question)
            WHEN round IS NULL THEN 'end'
            ELSE 'play ' || (SELECT count(round) FROM lesson_parts AS other
                             WHERE other.chapter = parts.chapter AND other.part <= parts.part) END,
       CASE WHEN question IS NULL AND round IS NULL THEN 'passed'
            WHEN part > (SELECT part FROM lessons WHERE chapter = parts.chapter) THEN 'undone' ELSE 'begun' END,
       coalesce(question, round)
FROM lesson_parts AS parts;
DROP TABLE lesson_parts;
DROP TABLE lessons;

-- A meeting of the class. The newest is the one under way, and there always is one.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    began REAL,                             -- NULL until a pupil comes or an activity begins
    active REAL,                            -- when anybody last did something
    paused INTEGER NOT NULL DEFAULT 0,
    locked INTEGER NOT NULL DEFAULT 0,
    round INTEGER REFERENCES rounds,        -- the one at the tables
    shown INTEGER REFERENCES activities,    -- what is on the screens, if not that round
    chapter INTEGER                         -- whose plan is on the teacher's page
);
CREATE VIEW lesson AS SELECT * FROM lessons ORDER BY id DESC LIMIT 1;

-- What a lesson had on its screens, in order.
CREATE TABLE activities (
    id INTEGER PRIMARY KEY,
    lesson INTEGER NOT NULL REFERENCES lessons,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,               -- a round, a question or a game, by its kind
    step INTEGER NOT NULL DEFAULT 0,        -- a replay's move; 1 for a chart that adds up rounds
    UNIQUE (lesson, kind, subject)
);

-- Each day on which an earlier version's class did something becomes a lesson.
CREATE TEMP TABLE history AS
SELECT 'round' AS kind, id AS subject, began AS time FROM rounds WHERE began IS NOT NULL
UNION ALL SELECT 'question', id, sent FROM questions
UNION ALL SELECT 'game', id, since FROM games
UNION ALL SELECT 'class', 0, active FROM class WHERE active IS NOT NULL;
INSERT INTO lessons (began, active)
SELECT min(time), max(time) FROM history GROUP BY date(time, 'unixepoch', 'localtime') ORDER BY 1;
INSERT INTO lessons (began) SELECT NULL WHERE NOT EXISTS (SELECT 1 FROM lessons);
CREATE TEMP TABLE dated AS
SELECT kind, subject, time, (SELECT max(id) FROM lessons WHERE began <= time) AS lesson FROM history;
DROP TABLE history;

ALTER TABLE rounds ADD COLUMN lesson INTEGER REFERENCES lessons;
-- It was taken back before anything was played.
ALTER TABLE rounds ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET lesson = coalesce((SELECT max(lesson) FROM dated WHERE kind = 'round' AND subject <= rounds.id), 1);
INSERT INTO activities (lesson, kind, subject)
SELECT lesson, kind, subject FROM (
    SELECT lesson, 'round' AS kind, id AS subject, began AS time FROM rounds
    UNION ALL SELECT lesson, kind, subject, time FROM dated WHERE kind = 'question'
) ORDER BY lesson, time, subject;

-- The last day goes on as it stood.
INSERT OR IGNORE INTO activities (lesson, kind, subject, step)
SELECT lesson.id, 'round', rounds.id, 0 FROM lesson, rounds WHERE rounds.id = (SELECT max(id) FROM rounds)
    AND (SELECT max(since) FROM games WHERE status = 'playing') >= lesson.began
UNION ALL SELECT lesson.id, 'chart', shown_round, shown_pooled FROM lesson, class WHERE shown_round IS NOT NULL
UNION ALL SELECT lesson.id, 'replay', shown_game, shown_step FROM lesson, class WHERE shown_game IS NOT NULL
UNION ALL SELECT lesson.id, 'question', question, 0 FROM lesson, class WHERE question IS NOT NULL;
UPDATE lessons SET
    (paused, locked, chapter) = (SELECT paused, locked, lesson FROM class),
    round = (SELECT max(subject) FROM activities WHERE kind = 'round' AND lesson = lessons.id),
    shown = (
        SELECT max(activities.id) FROM activities, class WHERE activities.lesson = lessons.id AND subject = CASE kind
            WHEN 'question' THEN question WHEN 'replay' THEN shown_game WHEN 'chart' THEN shown_round END
    )
WHERE id = (SELECT id FROM lesson);
UPDATE games SET status = 'unfinished', turn = NULL
WHERE status = 'playing' AND (SELECT round FROM lesson) IS NULL;
UPDATE plan_parts SET lesson = (
    SELECT lesson FROM activities WHERE subject = plan_parts.subject
        AND kind = CASE WHEN part LIKE 'play %' THEN 'round' ELSE 'question' END ORDER BY id DESC
);

CREATE TABLE new_class (
    name TEXT NOT NULL,
    code TEXT NOT NULL,
    teacher_key TEXT NOT NULL,
    projector_key TEXT NOT NULL,
    address TEXT NOT NULL,                  -- where phones find the class
    port INTEGER,                           -- tried first after a restart, so that open pages come back
    patience INTEGER NOT NULL,              -- seconds until a bot stands in
    began_with_new INTEGER NOT NULL,        -- `--new` began it, so the same command must not end it unasked
    running INTEGER NOT NULL                -- a server has it now, or had it and crashed
);
INSERT INTO new_class
SELECT name, code, teacher_key, projector_key, address, port, patience, began_with_new, running FROM class;
