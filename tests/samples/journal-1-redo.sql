-- A journal of format 1. Frozen: every later release must open it.
PRAGMA application_id = 1382114149;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game INTEGER NOT NULL,
    type TEXT NOT NULL,
    command TEXT NOT NULL,
    source TEXT NOT NULL,
    written REAL NOT NULL
);
INSERT INTO "entries" VALUES(1,'16c5301f8fb9438f8a5462ae9e860b4d',1,'new-game','{"type":"new-game","game":"ready-set-bet"}','table',1.79822108389085268979e+09);
INSERT INTO "entries" VALUES(2,'567b578a7f3b42d3b20f37e67b21be55',1,'roll','{"type":"roll","total":5}','page 3f2a9c',1.79822108389573383333e+09);
INSERT INTO "entries" VALUES(3,'7af2093ec52648bebfd1ffeb3fc805e2',1,'roll','{"type":"roll","total":7}','page 3f2a9c',1.79822108389712023734e+09);
INSERT INTO "entries" VALUES(4,'65346ebfad264da9b1d3acab97800ed8',1,'roll','{"type":"roll","total":9}','page 3f2a9c',1.79822108389818024632e+09);
INSERT INTO "entries" VALUES(5,'9dbdc79805a44c3f8253a7de02af6b57',1,'undo','{"type":"undo"}','page 3f2a9c',1.79822108389918851852e+09);
INSERT INTO "entries" VALUES(6,'dc7f94921cb142238b0b0adf94683a5b',1,'undo','{"type":"undo"}','page 3f2a9c',1.79822108390004658691e+09);
INSERT INTO "entries" VALUES(7,'b2e31933fd074e048fcdedb14541fecb',1,'redo','{"type":"redo"}','page 3f2a9c',1.79822108390088987355e+09);
INSERT INTO "entries" VALUES(8,'a79a7b53442e43b1be40beeb345314d8',1,'practice','{"type":"practice","on":true}','page',1.79822108390337872512e+09);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX entries_by_type ON entries (type);
COMMIT;
