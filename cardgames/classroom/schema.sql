-- Version 1 of a class's file; the scripts in version_2/ and on follow it. Times are seconds since 1970; seats count from 0.

CREATE TABLE class (
    code TEXT NOT NULL,
    teacher_key TEXT NOT NULL,
    projector_key TEXT NOT NULL,
    address TEXT NOT NULL DEFAULT '',       -- where phones find the class
    port INTEGER,                           -- tried first after a restart, so that open pages come back
    locked INTEGER NOT NULL DEFAULT 0,
    paused INTEGER NOT NULL DEFAULT 0,
    patience INTEGER NOT NULL DEFAULT 45,   -- seconds until a bot stands in
    shown_game INTEGER REFERENCES games,    -- the finished game on the projector
    shown_step INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE,             -- the browser's cookie
    return_code TEXT NOT NULL UNIQUE,       -- gives the seat to another device
    removed INTEGER NOT NULL DEFAULT 0,
    away INTEGER NOT NULL DEFAULT 0         -- a bot has stood in, and the pupil has not moved since
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    stage TEXT NOT NULL DEFAULT 'predict' CHECK (stage IN ('predict', 'play', 'rest')),
    predictions_shown INTEGER NOT NULL DEFAULT 0,
    simulation_shown INTEGER NOT NULL DEFAULT 0,
    odds_shown INTEGER NOT NULL DEFAULT 0
);

-- The game of a round, or of one half of the class.
CREATE TABLE variants (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL REFERENCES rounds,
    game TEXT NOT NULL,                     -- JSON, as in a record
    simulation TEXT,                        -- JSON, once it has been worked out
    odds TEXT
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    variant INTEGER NOT NULL REFERENCES variants,
    number INTEGER NOT NULL,
    game INTEGER REFERENCES games           -- its newest deal
);

-- Who belongs to a table. A place without a row is a bot's.
CREATE TABLE places (
    pupil INTEGER PRIMARY KEY REFERENCES pupils,
    table_id INTEGER NOT NULL REFERENCES tables,
    place INTEGER NOT NULL,
    UNIQUE (table_id, place)
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    variant INTEGER NOT NULL REFERENCES variants,
    number INTEGER NOT NULL,                -- of the deal at its table, from 1
    deal TEXT NOT NULL,                     -- a record with no moves
    status TEXT NOT NULL CHECK (status IN ('playing', 'over', 'unfinished')),
    moves INTEGER NOT NULL DEFAULT 0,
    turn INTEGER,
    loser INTEGER,
    since REAL NOT NULL                     -- when the wait for the next move or deal began
);
CREATE INDEX games_by_variant ON games (variant, status, loser);

-- Who sits where in one game. A seat without a row is a bot's.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    pupil INTEGER NOT NULL REFERENCES pupils,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;

CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,                -- how many moves came before it
    move TEXT NOT NULL,
    pupil INTEGER REFERENCES pupils,        -- NULL for a bot's move
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

CREATE TABLE predictions (
    variant INTEGER NOT NULL REFERENCES variants,
    pupil INTEGER NOT NULL REFERENCES pupils,
    seat INTEGER,                           -- NULL for "all the same"
    PRIMARY KEY (variant, pupil)
) WITHOUT ROWID;

-- Games played with real cards.
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    variant INTEGER NOT NULL REFERENCES variants,
    losses TEXT NOT NULL,                   -- JSON: a count for each seat
    draws INTEGER NOT NULL
);

-- The kernels that run now. It is emptied whenever the server starts.
CREATE TABLE pages (
    kernel TEXT PRIMARY KEY,
    bell INTEGER,
    role TEXT CHECK (role IN ('pupil', 'teacher', 'projector', 'dealer')),
    pupil INTEGER REFERENCES pupils,
    connected INTEGER NOT NULL DEFAULT 0
);
