-- A class of version 2 in the middle of Road Durak. A pupil has just taken a card that could have been beaten.
PRAGMA application_id = 1667330660;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers ( question INTEGER NOT NULL REFERENCES questions, pupil INTEGER NOT NULL REFERENCES pupils, given TEXT NOT NULL, PRIMARY KEY (question, pupil) ) WITHOUT ROWID;
CREATE TABLE book_questions ( source TEXT PRIMARY KEY, chapter INTEGER NOT NULL, wording TEXT NOT NULL );
CREATE TABLE class ( code TEXT NOT NULL, teacher_key TEXT NOT NULL, projector_key TEXT NOT NULL, address TEXT NOT NULL DEFAULT '', port INTEGER, locked INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0, patience INTEGER NOT NULL DEFAULT 45, shown_game INTEGER REFERENCES games, shown_step INTEGER NOT NULL DEFAULT 0 , name TEXT NOT NULL DEFAULT '', began_with_new INTEGER NOT NULL DEFAULT 0, running INTEGER NOT NULL DEFAULT 0, picking_until REAL NOT NULL DEFAULT 0, active REAL, shown_round INTEGER REFERENCES rounds, shown_pooled INTEGER NOT NULL DEFAULT 0, question INTEGER REFERENCES questions, lesson INTEGER REFERENCES lessons);
INSERT INTO "class" VALUES('604741','bfa8cfe1f2d4b1ededb374445ed525e39097b65c','047284d25b437b9dbabba43137d561cb4465cb15','',NULL,0,0,45,NULL,0,'',0,0,0.0,1000.0,NULL,0,NULL,NULL);
CREATE TABLE games ( id INTEGER PRIMARY KEY, table_id INTEGER NOT NULL REFERENCES tables, variant INTEGER NOT NULL REFERENCES variants, number INTEGER NOT NULL, deal TEXT NOT NULL, status TEXT NOT NULL CHECK (status IN ('playing', 'over', 'unfinished')), moves INTEGER NOT NULL DEFAULT 0, turn INTEGER, loser INTEGER, since REAL NOT NULL );
INSERT INTO "games" VALUES(1,1,1,1,'{
  "format": "cardgames-record",
  "version": 1,
  "game": {"name": "road", "players": 2, "options": {"must_beat": false}},
  "deck": ["A♦", "7♦", "8♦", "9♦", "6♣", "K♠", "Q♦", "Q♣", "6♦", "9♥", "K♣", "A♣", "Q♥", "10♣", "8♥", "6♠", "A♥", "Q♠", "J♠", "J♥", "10♠", "8♠", "K♦", "K♥", "6♥", "9♠", "A♠", "9♣", "7♥", "J♣", "8♣", "7♠", "10♦", "J♦", "10♥", "7♣"],
  "fan": "ae5eeb7484d306e9",
  "moves": [],
  "branches": []
}
','playing',2,0,NULL,1000.0);
CREATE TABLE lesson_parts ( chapter INTEGER NOT NULL REFERENCES lessons, part INTEGER NOT NULL, question INTEGER REFERENCES questions, round INTEGER REFERENCES rounds, PRIMARY KEY (chapter, part) ) WITHOUT ROWID;
CREATE TABLE lessons ( chapter INTEGER PRIMARY KEY, part INTEGER NOT NULL DEFAULT 0 );
CREATE TABLE moves ( game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, move TEXT NOT NULL, pupil INTEGER REFERENCES pupils, PRIMARY KEY (game, number) ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'play 6♥',1);
INSERT INTO "moves" VALUES(1,1,'take',2);
CREATE TABLE pages ( kernel TEXT PRIMARY KEY, bell INTEGER, role TEXT CHECK (role IN ('pupil', 'teacher', 'projector', 'dealer')), pupil INTEGER REFERENCES pupils, connected INTEGER NOT NULL DEFAULT 0 );
CREATE TABLE places ( pupil INTEGER PRIMARY KEY REFERENCES pupils, table_id INTEGER NOT NULL REFERENCES tables, place INTEGER NOT NULL, UNIQUE (table_id, place) );
INSERT INTO "places" VALUES(1,1,0);
INSERT INTO "places" VALUES(2,1,1);
CREATE TABLE predictions ( variant INTEGER NOT NULL REFERENCES variants, pupil INTEGER NOT NULL REFERENCES pupils, seat INTEGER, PRIMARY KEY (variant, pupil) ) WITHOUT ROWID;
CREATE TABLE pupils ( id INTEGER PRIMARY KEY, name TEXT NOT NULL, token TEXT NOT NULL UNIQUE, return_code TEXT NOT NULL UNIQUE, removed INTEGER NOT NULL DEFAULT 0, away INTEGER NOT NULL DEFAULT 0 , known_at TEXT NOT NULL DEFAULT '', came_in INTEGER NOT NULL DEFAULT 0, picked INTEGER NOT NULL DEFAULT 0, attendance TEXT NOT NULL DEFAULT 'absent' CHECK (attendance IN ('absent', 'expected', 'present')), marked INTEGER);
INSERT INTO "pupils" VALUES(1,'Pupil 1','d093a58b5d758908d1923de8967aef29a9b99049','934974867',0,0,'',0,0,'present',NULL);
INSERT INTO "pupils" VALUES(2,'Pupil 2','7eb3e1b42173d029db480e7b34cf0c9e710c3f1a','181894521',0,0,'',0,0,'present',NULL);
CREATE TABLE questions ( id INTEGER PRIMARY KEY, source TEXT, wording TEXT NOT NULL, solution TEXT, stage TEXT NOT NULL DEFAULT 'open' CHECK (stage IN ('open', 'spread', 'answer')), withdrawn INTEGER NOT NULL DEFAULT 0, sent REAL NOT NULL );
CREATE TABLE rounds ( id INTEGER PRIMARY KEY, stage TEXT NOT NULL DEFAULT 'predict' CHECK (stage IN ('predict', 'play', 'rest')), predictions_shown INTEGER NOT NULL DEFAULT 0, simulation_shown INTEGER NOT NULL DEFAULT 0, odds_shown INTEGER NOT NULL DEFAULT 0 , began REAL);
INSERT INTO "rounds" VALUES(1,'play',0,0,0,1000.0);
CREATE TABLE seats ( game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, pupil INTEGER NOT NULL REFERENCES pupils, missed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (game, seat) ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,0);
INSERT INTO "seats" VALUES(1,1,2,0);
CREATE TABLE tables ( id INTEGER PRIMARY KEY, variant INTEGER NOT NULL REFERENCES variants, number INTEGER NOT NULL, game INTEGER REFERENCES games );
INSERT INTO "tables" VALUES(1,1,1,1);
CREATE TABLE tallies ( id INTEGER PRIMARY KEY AUTOINCREMENT, variant INTEGER NOT NULL REFERENCES variants, losses TEXT NOT NULL, draws INTEGER NOT NULL , taken_back INTEGER NOT NULL DEFAULT 0);
CREATE TABLE variants ( id INTEGER PRIMARY KEY, round INTEGER NOT NULL REFERENCES rounds, game TEXT NOT NULL, simulation TEXT, odds TEXT );
INSERT INTO "variants" VALUES(1,1,'{"name": "road", "players": 2, "options": {"must_beat": false}}',NULL,NULL);
CREATE INDEX games_by_variant ON games (variant, status, loser);
CREATE VIEW present AS SELECT * FROM pupils WHERE NOT removed AND coalesce(marked, attendance = 'present' OR id IN (SELECT pupil FROM pages WHERE connected AND pupil IS NOT NULL));
CREATE VIEW held_places AS SELECT places.* FROM places JOIN pupils ON id = pupil WHERE id IN (SELECT id FROM present) OR (attendance = 'expected' AND marked IS NULL AND NOT removed);
DELETE FROM "sqlite_sequence";
COMMIT;
