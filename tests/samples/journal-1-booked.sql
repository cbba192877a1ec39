-- A journal of format 1, with a race that is booked in one entry. Frozen: every later release must open it.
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
INSERT INTO "entries" VALUES(1,'ad324603d46a4aad8a3e70be2b2372f6',1,'new-game','{"type":"new-game","game":"ready-set-bet"}','table',1.79875298676073694229e+09);
INSERT INTO "entries" VALUES(2,'0f39c0705d8f495e83078ea8eea8eede',1,'join','{"type":"join","name":"Ada"}','page first phone',1.79875298676294922833e+09);
INSERT INTO "entries" VALUES(3,'081ea056aecc46cba3daa1ae5046f03e',1,'join','{"type":"join","name":"Bo"}','page first phone',1.79875298676348948472e+09);
INSERT INTO "entries" VALUES(4,'e42cdfc7ebee4ff49135bd1cf24c907e',1,'join','{"type":"join","name":"Cy"}','page first phone',1.798752986764018774e+09);
INSERT INTO "entries" VALUES(5,'c2b1f764129d4b36b02c48eeae7d9cee',1,'roll','{"type":"roll","total":4}','page first phone',1.79875298676472020146e+09);
INSERT INTO "entries" VALUES(6,'58de236ae6d94947beb738aad0808f75',1,'roll','{"type":"roll","total":4}','page first phone',1.7987529867652010917e+09);
INSERT INTO "entries" VALUES(7,'9f835eb42a614fc3b299ebb4767034a4',1,'roll','{"type":"roll","total":4}','page first phone',1.79875298676567959782e+09);
INSERT INTO "entries" VALUES(8,'3e50e957b0ee4d6abb7ab931c2af8b60',1,'roll','{"type":"roll","total":4}','page first phone',1.79875298676614880566e+09);
INSERT INTO "entries" VALUES(9,'8f52944c25c441789ffcc36a9b11da95',1,'roll','{"type":"roll","total":4}','page first phone',1.79875298676666688915e+09);
INSERT INTO "entries" VALUES(10,'6981cb3ca5d347c2b5d6d131dd29f238',1,'roll','{"type":"roll","total":4}','page first phone',1.79875298676726675037e+09);
INSERT INTO "entries" VALUES(11,'756471bef2c2412e8351ae1b55733cd5',1,'place','{"type":"place","player":"Cy","bet":"win:7","value":3}','page first phone',1.79875298676790738102e+09);
INSERT INTO "entries" VALUES(12,'2aafd1f3d45c44cc8deb575418b60bc9',1,'book','{"type":"book","tokens":[{"player":"Ada","bet":"win:4","value":5},{"player":"Bo","bet":"prop:4>6","value":2},{"player":"Cy","bet":"show:4","value":3,"square":1},{"player":"Cy","bet":"win:4","value":7,"overrule":true,"extra":true}],"lift":[{"player":"Cy","bet":"win:7"}],"done":["Ada","Bo","Cy"],"cards":[{"bet":"prop:4>6","slot":2}],"race":1}','page first phone',1.79875298676868033411e+09);
INSERT INTO "entries" VALUES(13,'4dc0c254718547eda51d792f11c7de4e',1,'undo','{"type":"undo"}','page first phone',1.7987529867693274021e+09);
INSERT INTO "entries" VALUES(14,'dedc2393d5444b2b96911b11dda1603d',1,'redo','{"type":"redo"}','page first phone',1.79875298676997852319e+09);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX entries_by_type ON entries (type);
COMMIT;
