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
INSERT INTO "entries" VALUES(1,'ee11b1f872af47fbacc18dbb52144779',1,'new-game','{"type":"new-game","game":"ready-set-bet"}','table',1.79822806961734151841e+09);
INSERT INTO "entries" VALUES(2,'a6859fb492a04ab596776ddd91d81b4c',1,'roll','{"type":"roll","total":6}','page',1.79822806963468074799e+09);
INSERT INTO "entries" VALUES(3,'094e11a2f6d844ae8bf8b87a62f30d3d',1,'set','{"type":"set","preferences":{"language":"en","commentary":"full","show_odds":false,"names":{},"pace":2.0,"tray":{"left":0.0,"top":0.0,"right":1.0,"bottom":1.0},"trot_die":null,"palette":"colour-blind"}}','page',1.79822806964002490041e+09);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX entries_by_type ON entries (type);
COMMIT;
