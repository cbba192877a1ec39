-- A journal of format 1, with described VIP cards, a leaver and a mended earlier race. Frozen: every later release must open it.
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
INSERT INTO "entries" VALUES(1,'feb3bf38bae940dfa909d8ce56ff5fc4',1,'new-game','{"type":"new-game","game":"ready-set-bet"}','table',1.7982226806186006069e+09);
INSERT INTO "entries" VALUES(2,'3d63b332f3a9468580d500d7bf2dff73',1,'join','{"type":"join","name":"Ada","race":1}','page',1.79822268062102961537e+09);
INSERT INTO "entries" VALUES(3,'d254f959a38843bc81008c92e28d1755',1,'join','{"type":"join","name":"Bo","race":1}','page',1.79822268062177515034e+09);
INSERT INTO "entries" VALUES(4,'56e4d7152e934f318ca0b31394a08bf6',1,'join','{"type":"join","name":"Cy","race":1}','page',1.79822268062252926821e+09);
INSERT INTO "entries" VALUES(5,'5d38a5360100431d9d58a426fec3c9c7',1,'vip-cards','{"type":"vip-cards","cards":[{"kind":"token","id":"t","name":"Made-up token","value":7,"penalty":2},{"kind":"share","id":"s","name":"Made-up share"},{"kind":"total","id":"o","name":"Made-up total","totals":[7],"amount":2},{"kind":"side-bet","id":"b","name":"Made-up side bet","best":1,"worst":2,"gain":6,"penalty":1,"horse":null},{"kind":"each-bet","id":"e","name":"Made-up bonus","won":1,"lost":-1},{"kind":"each-race","id":"r","name":"Made-up wage","amount":3}]}','page',1798222680.62334);
INSERT INTO "entries" VALUES(6,'6c9a40cefa944aa6a554096fd450e4c3',1,'hold','{"type":"hold","player":"Ada","card":"t","race":1}','page',1.79822268062393140789e+09);
INSERT INTO "entries" VALUES(7,'5168d1b68be8425c8c7bd8ecab2421eb',1,'hold','{"type":"hold","player":"Ada","card":"b","race":1}','page',1.79822268062446737283e+09);
INSERT INTO "entries" VALUES(8,'89498b11abd44dc190a5e34dd77b1c8f',1,'hold','{"type":"hold","player":"Ada","card":"r","race":1}','page',1.79822268062502908705e+09);
INSERT INTO "entries" VALUES(9,'3a6ee4096e6e4832908bb9d2675c877f',1,'hold','{"type":"hold","player":"Bo","card":"s","race":1}','page',1.79822268062551689151e+09);
INSERT INTO "entries" VALUES(10,'480531688dcd4ae492b53c222ea5653a',1,'hold','{"type":"hold","player":"Bo","card":"o","race":1}','page',1.79822268062621188171e+09);
INSERT INTO "entries" VALUES(11,'d893ed1c12cc47589c363231b1599928',1,'hold','{"type":"hold","player":"Bo","card":"e","race":1}','page',1.7982226806268002987e+09);
INSERT INTO "entries" VALUES(12,'0e360c8857514a16b082a2a9bc5b34da',1,'deal','{"type":"deal","bet":"prop:4>5"}','page',1.79822268062739896773e+09);
INSERT INTO "entries" VALUES(13,'21159835e5e54bcda7bb97f32d31e588',1,'roll','{"type":"roll","total":7}','page',1.79822268062809085846e+09);
INSERT INTO "entries" VALUES(14,'06f5320dbd044da4b76661ddf0aff6e8',1,'roll','{"type":"roll","total":8}','page',1.79822268062863159184e+09);
INSERT INTO "entries" VALUES(15,'00a8643f3fd747b5b2c2d468cc13d4ba',1,'roll','{"type":"roll","total":4}','page',1.79822268062918639184e+09);
INSERT INTO "entries" VALUES(16,'b077dcb025114ea487e1359b5c83d99e',1,'roll','{"type":"roll","total":4}','page',1.7982226806298749447e+09);
INSERT INTO "entries" VALUES(17,'a25c60e41c7242a1b1cefa3f46105c8e',1,'roll','{"type":"roll","total":4}','page',1.79822268063054418562e+09);
INSERT INTO "entries" VALUES(18,'50eddaa0dab94704aa916a8e4794015e',1,'roll','{"type":"roll","total":4}','page',1.7982226806311171055e+09);
INSERT INTO "entries" VALUES(19,'43fee2a923404d95862e19a1730d8ec2',1,'roll','{"type":"roll","total":4}','page',1.79822268063172411916e+09);
INSERT INTO "entries" VALUES(20,'3db46767365e460ba625d19d4ac0c023',1,'roll','{"type":"roll","total":4}','page',1.79822268063236618044e+09);
INSERT INTO "entries" VALUES(21,'836966e3b82a4116b7629fd797bf232e',1,'place','{"type":"place","player":"Ada","bet":"win:4","value":7,"card":"t"}','page',1.79822268063303208353e+09);
INSERT INTO "entries" VALUES(22,'590842ed83974bc1aa71542ef81edc8f',1,'place','{"type":"place","player":"Bo","bet":"win:4","value":5}','page',1.7982226806335468292e+09);
INSERT INTO "entries" VALUES(23,'1e1913ec1b744f58a0815e74d2be71ef',1,'place','{"type":"place","player":"Bo","bet":"win:4","value":1,"square":1,"extra":true}','page',1.79822268063405036925e+09);
INSERT INTO "entries" VALUES(24,'5dd892450d974934a400a97c7789c09e',1,'place','{"type":"place","player":"Cy","bet":"prop:4>5","value":2}','page',1.79822268063466930384e+09);
INSERT INTO "entries" VALUES(25,'830e6a031677421f92a1cdb7d170c6ee',1,'side-bet','{"type":"side-bet","player":"Ada","card":"b","horse":"4"}','page',1.79822268063527679446e+09);
INSERT INTO "entries" VALUES(26,'400806d8fe7e4c5cbbbb9f2bd01daa3a',1,'done','{"type":"done","player":"Ada"}','page',1.79822268063572359084e+09);
INSERT INTO "entries" VALUES(27,'8c5f461b0710459b968ba08cb4d03a99',1,'deal','{"type":"deal","bet":"prop:4>5","dealt":false}','page',1.79822268063614416119e+09);
INSERT INTO "entries" VALUES(28,'53e8f4fb9ebe4ff0b5533f5e00228ed8',1,'adjust','{"type":"adjust","player":"Cy","amount":5}','page',1.7982226806366651058e+09);
INSERT INTO "entries" VALUES(29,'3fe757a3ca0b48ed95de9a7d72419916',1,'attend','{"type":"attend","player":"Cy","present":false,"race":2}','page',1.79822268063717102997e+09);
INSERT INTO "entries" VALUES(30,'47db1e40f46f4c0b85cffb6c5454354e',1,'join','{"type":"join","name":"Di","race":2}','page',1.79822268063767242429e+09);
INSERT INTO "entries" VALUES(31,'8abf626fa1e84e828646d77cac4ad715',1,'edit-player','{"type":"edit-player","player":"Ada","name":"Adele"}','page',1.79822268063823032381e+09);
INSERT INTO "entries" VALUES(32,'d3d7e52b276f4df8b3641283f2d074b7',1,'next','{"type":"next"}','page',1.79822268063874101643e+09);
INSERT INTO "entries" VALUES(33,'a5c8dc8d30434bc7a04e1edf703fa8dd',1,'strike','{"type":"strike","roll":1,"race":1}','page',1.7982226806393542289e+09);
INSERT INTO "entries" VALUES(34,'cb70e529882846f88434ead9bf969f08',1,'insert','{"type":"insert","roll":1,"total":9,"race":1}','page',1.79822268063995361329e+09);
INSERT INTO "entries" VALUES(35,'f10f1092dfbe41d59febe06479ca5e11',1,'strike','{"type":"strike","roll":8,"race":1,"overrule":true}','page',1.79822268064043211941e+09);
INSERT INTO "entries" VALUES(36,'93ade5e76ace403abb5d97378bd4c524',1,'add-roll','{"type":"add-roll","total":4,"race":1}','page',1.79822268064088582996e+09);
INSERT INTO "entries" VALUES(37,'99f80c2abba34031b3ce5a744e33e07e',1,'correct','{"type":"correct","roll":1,"total":5,"race":1}','page',1.79822268064150142669e+09);
INSERT INTO "entries" VALUES(38,'4f9571efa1064091b63ddecdf118e53d',1,'hold','{"type":"hold","player":"Bo","card":"e","held":false,"race":2}','page',1.79822268064194178581e+09);
INSERT INTO "entries" VALUES(39,'35b68bd1641945e0a709fdc811a52ef5',1,'roll','{"type":"roll","total":7}','page',1.79822268064242696758e+09);
INSERT INTO "entries" VALUES(40,'73c6800d89ff4303bc66ce65e555bffc',1,'roll','{"type":"roll","total":4}','page',1.79822268064296317095e+09);
INSERT INTO "entries" VALUES(41,'f2311982b0d94ae88ba0149f1860c96a',1,'roll','{"type":"roll","total":4}','page',1.79822268064345788959e+09);
INSERT INTO "entries" VALUES(42,'fa84c76bc24a4f79811fc80bcacb9333',1,'roll','{"type":"roll","total":4}','page',1.79822268064404106142e+09);
INSERT INTO "entries" VALUES(43,'6d733c41e65e43fbbbd0056225b430b1',1,'roll','{"type":"roll","total":4}','page',1.79822268064454030989e+09);
INSERT INTO "entries" VALUES(44,'7556f7fbe25943ecbc1776cddea14875',1,'roll','{"type":"roll","total":4}','page',1.79822268064504075047e+09);
INSERT INTO "entries" VALUES(45,'14a754dcda0944b2afea2d1cb83153a4',1,'roll','{"type":"roll","total":4}','page',1.79822268064559674261e+09);
INSERT INTO "entries" VALUES(46,'6b5001a1437d4503a09194eb46763dc3',1,'place','{"type":"place","player":"Di","bet":"exotic:blow-out","value":2}','page',1.79822268064618825912e+09);
INSERT INTO "entries" VALUES(47,'4bb9a50e7c09413ebb272a76c79df461',1,'use-cards','{"type":"use-cards","cards":"exotics","used":false,"race":2}','page',1.79822268064679193499e+09);
INSERT INTO "entries" VALUES(48,'6414561ac7504b03a8129949dea93799',48,'new-game','{"type":"new-game","game":"ready-set-bet","players":[{"name":"Adele","colour":"red","passes":["Ada","Adele"]},{"name":"Bo","colour":"blue"},{"name":"Di","colour":"yellow"}],"vip_cards":[{"kind":"token","id":"t","name":"Made-up token","value":7,"penalty":2},{"kind":"share","id":"s","name":"Made-up share"},{"kind":"total","id":"o","name":"Made-up total","totals":[7],"amount":2},{"kind":"side-bet","id":"b","name":"Made-up side bet","best":1,"worst":2,"gain":6,"penalty":1,"horse":null},{"kind":"each-bet","id":"e","name":"Made-up bonus","won":1,"lost":-1},{"kind":"each-race","id":"r","name":"Made-up wage","amount":3}]}','page',1.79822268065044379233e+09);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX entries_by_type ON entries (type);
COMMIT;
