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
INSERT INTO "entries" VALUES(1,'f41711ecd2e74793997406a5376c008b',1,'new-game','{"type":"new-game","game":"ready-set-bet"}','table',1.79822842241873383523e+09);
INSERT INTO "entries" VALUES(2,'64962309a85c4d1dba39ed2ebf0f84c5',2,'new-game','{"type":"new-game","game":"v65","quick":{"length":5,"horses":[{"name":"Ada","form":"0","colour":null},{"name":"Bo","form":"0","colour":null},{"name":"Cy","form":"0","colour":null}],"series":true}}','page',1.79822842242899918552e+09);
INSERT INTO "entries" VALUES(3,'ba05565d74214f3ab52d8499dfcbcb01',2,'point','{"type":"point","number":2}','page',1.79822842243225026123e+09);
INSERT INTO "entries" VALUES(4,'7106dad6915c409cb0f069a83a274b07',2,'inside','{"type":"inside","number":2}','page',1.79822842243721795082e+09);
INSERT INTO "entries" VALUES(5,'8b456278e666416f8b21176183545c52',2,'length','{"type":"length","fields":9}','page',1.79822842244005012511e+09);
INSERT INTO "entries" VALUES(6,'5a110d89e7b549729ceb9ae5fc13c530',2,'roll','{"type":"roll","trot":4}','page',1.79822842244978022569e+09);
INSERT INTO "entries" VALUES(7,'19966ed121654478956860d174b53d70',2,'card','{"type":"card","by":2,"afresh":true}','page',1.7982284224662635326e+09);
INSERT INTO "entries" VALUES(8,'4382925bb41f475996d1e23fd365f170',2,'card','{"type":"card","effect":"miss","afresh":true}','page',1.79822842246812534335e+09);
INSERT INTO "entries" VALUES(9,'50c78dcf3e874f809792b0b4b9195152',2,'roll','{"type":"roll","trot":3}','page',1.79822842247298645976e+09);
INSERT INTO "entries" VALUES(10,'83897b3ac0e34fb48903ab656fde6e69',2,'card','{"type":"card","by":3,"afresh":true}','page',1.79822842247619414332e+09);
INSERT INTO "entries" VALUES(11,'92a3b03b563d4f9d8499b9a145361b72',2,'strike','{"type":"strike","roll":2}','page',1.7982284224865119457e+09);
INSERT INTO "entries" VALUES(12,'1ad477effc5c4949b9defead7904febf',2,'form','{"type":"form","number":2,"form":"5+","afresh":true}','page',1.79822842249220561988e+09);
INSERT INTO "entries" VALUES(13,'bf257c626c924b7093d5f54263856c62',2,'disqualify','{"type":"disqualify","horse":"Cy"}','page',1.79822842250711894033e+09);
INSERT INTO "entries" VALUES(14,'356a125691c74dab9fe6bd79c1e7aa99',2,'reinstate','{"type":"reinstate","horse":"Cy"}','page',1.79822842250838279718e+09);
INSERT INTO "entries" VALUES(15,'93b2ad46df69443fa1b5ce01d3fca82e',2,'home','{"type":"home","horse":"Cy"}','page',1.79822842252254128459e+09);
INSERT INTO "entries" VALUES(16,'f847d90a4c5f4c14a3ad42912d2e53f8',2,'home','{"type":"home","horse":"Bo"}','page',1.79822842252708530426e+09);
INSERT INTO "entries" VALUES(17,'2c776aec1a244e2f95aafaa1be2bb912',2,'next','{"type":"next"}','page',1.79822842253350329401e+09);
INSERT INTO "entries" VALUES(18,'c84e8382ad804b438df0eedf4e649ee9',18,'new-game','{"type":"new-game","game":"v65","players":["Ada","Bo","Cy","Di"],"rules":{"place_bets":false,"equal_throws":false,"large_stables":false,"true_tote":true,"cashless":true},"box":{"made_up":true,"horses":[{"number":1,"name":"Horse 1","price":1100,"lowest":"0","highest":"3+"},{"number":2,"name":"Horse 2","price":1200,"lowest":"2+","highest":"4+"},{"number":3,"name":"Horse 3","price":1300,"lowest":"5-","highest":"5+"},{"number":4,"name":"Horse 4","price":1400,"lowest":"0","highest":"2+"},{"number":5,"name":"Horse 5","price":1500,"lowest":"2+","highest":"3+"},{"number":6,"name":"Horse 6","price":1600,"lowest":"5-","highest":"4+"},{"number":7,"name":"Horse 7","price":1700,"lowest":"0","highest":"5+"},{"number":8,"name":"Horse 8","price":1800,"lowest":"2+","highest":"2+"},{"number":9,"name":"Horse 9","price":1900,"lowest":"5-","highest":"3+"},{"number":10,"name":"Horse 10","price":2000,"lowest":"0","highest":"4+"},{"number":11,"name":"Horse 11","price":2100,"lowest":"2+","highest":"5+"},{"number":12,"name":"Horse 12","price":2200,"lowest":"5-","highest":"2+"},{"number":13,"name":"Horse 13","price":2300,"lowest":"0","highest":"3+"},{"number":14,"name":"Horse 14","price":2400,"lowest":"2+","highest":"4+"},{"number":15,"name":"Horse 15","price":2500,"lowest":"5-","highest":"5+"},{"number":16,"name":"Horse 16","price":2600,"lowest":"0","highest":"2+"},{"number":17,"name":"Horse 17","price":2700,"lowest":"2+","highest":"3+"},{"number":18,"name":"Horse 18","price":2800,"lowest":"5-","highest":"4+"},{"number":19,"name":"Horse 19","price":2900,"lowest":"0","highest":"5+"},{"number":20,"name":"Horse 20","price":3000,"lowest":"2+","highest":"2+"}],"races":[{"number":1,"distance":"long","fee":100,"prizes":[3001,2000,500]},{"number":2,"distance":"short","fee":200,"prizes":[3002,2000,500]},{"number":3,"distance":"long","fee":300,"prizes":[3003,2000,500]},{"number":4,"distance":"short","fee":400,"prizes":[3004,2000,500]},{"number":5,"distance":"long","fee":500,"prizes":[3005,2000,500]},{"number":6,"distance":"short","fee":600,"prizes":[3006,2000,500]}],"track":{"short":8,"long":12,"lap":null},"loan":{"amount":5000,"interest":250}},"seed":65}','page',1798228422.53806);
INSERT INTO "entries" VALUES(19,'89db6682cd7e44108a04c97d4887285d',18,'no-bid','{"type":"no-bid","number":6}','page',1.79822842254326462746e+09);
INSERT INTO "entries" VALUES(20,'e78e86f4ebe34196ab6dff94df594d7e',18,'lot','{"type":"lot","number":4}','page',1.79822842255355024336e+09);
INSERT INTO "entries" VALUES(21,'d004a7af106d472c8441f896d9bdf2a2',18,'bid','{"type":"bid","number":4,"player":"Di","overrule":true}','page',1.79822842255654716486e+09);
INSERT INTO "entries" VALUES(22,'e52c59a42ecd41728b54ad095a3857b1',18,'bid','{"type":"bid","number":4,"player":"Ada","by":500}','page',1.79822842256629014017e+09);
INSERT INTO "entries" VALUES(23,'82a1191364594837a6e397bbfc907588',18,'hammer','{"type":"hammer","number":4}','page',1.79822842257221102713e+09);
INSERT INTO "entries" VALUES(24,'87a86e76da7e4bc785478901c483a4a9',18,'bid','{"type":"bid","number":12,"player":"Di","overrule":true}','page',1.79822842258251619344e+09);
INSERT INTO "entries" VALUES(25,'460e4036a298478ba3bdb0a7dde07b00',18,'bid','{"type":"bid","number":12,"player":"Bo","by":500}','page',1.79822842259318351745e+09);
INSERT INTO "entries" VALUES(26,'86a00c6c8d0f4326b9261553f0fd4051',18,'hammer','{"type":"hammer","number":12}','page',1.79822842260207605355e+09);
INSERT INTO "entries" VALUES(27,'bad6a8831f754d9cb0513489a7b59cdc',18,'bid','{"type":"bid","number":3,"player":"Di","overrule":true}','page',1.79822842260868597029e+09);
INSERT INTO "entries" VALUES(28,'42f2e90a1e694d2d8eb97fbe97c7b3e3',18,'bid','{"type":"bid","number":3,"player":"Cy","by":500}','page',1798228422.6199);
INSERT INTO "entries" VALUES(29,'0b22374dd2b84a5aa1852b42b9bc94ff',18,'hammer','{"type":"hammer","number":3}','page',1.79822842262686228751e+09);
INSERT INTO "entries" VALUES(30,'7cc5b3c8dc1e4754858c2a92f2af85eb',18,'bid','{"type":"bid","number":7,"player":"Di","overrule":true}','page',1.79822842263185787197e+09);
INSERT INTO "entries" VALUES(31,'1a839725ad124386a50868db45acc3bd',18,'bid','{"type":"bid","number":7,"player":"Di","by":500}','page',1.79822842263611102102e+09);
INSERT INTO "entries" VALUES(32,'037647b9bf0c44699e7d66b56f6cc846',18,'hammer','{"type":"hammer","number":7}','page',1.7982284226462955475e+09);
INSERT INTO "entries" VALUES(33,'f8d4e898bcc64bf0845a972486855f0b',18,'bid','{"type":"bid","number":10,"player":"Di","overrule":true}','page',1.79822842265178394318e+09);
INSERT INTO "entries" VALUES(34,'e9254deb6b8a4a96bec449a9ba8511cb',18,'bid','{"type":"bid","number":10,"player":"Ada","by":500}','page',1.79822842265547227862e+09);
INSERT INTO "entries" VALUES(35,'b6b3091be6ab4e4b9b52c048e54119af',18,'hammer','{"type":"hammer","number":10}','page',1.79822842265994763373e+09);
INSERT INTO "entries" VALUES(36,'96baa29e7b8a4967aacb19ce53dab3fd',18,'bid','{"type":"bid","number":8,"player":"Di","overrule":true}','page',1.79822842266524600979e+09);
INSERT INTO "entries" VALUES(37,'11da012fe1294ef9bf754f46dbda7ed5',18,'bid','{"type":"bid","number":8,"player":"Bo","by":500}','page',1.79822842266755151749e+09);
INSERT INTO "entries" VALUES(38,'4cc1fd1d31834405b4c45128850b5794',18,'hammer','{"type":"hammer","number":8}','page',1.79822842267272186276e+09);
INSERT INTO "entries" VALUES(39,'83b5075689514d2cbf5349020eccf779',18,'bid','{"type":"bid","number":1,"player":"Di","overrule":true}','page',1.79822842267820978169e+09);
INSERT INTO "entries" VALUES(40,'4513f569f3654b00ac2ba9e64e761b4c',18,'bid','{"type":"bid","number":1,"player":"Cy","by":500}','page',1.79822842268119573597e+09);
INSERT INTO "entries" VALUES(41,'67857804f2dd440297130d3eac68ef8a',18,'hammer','{"type":"hammer","number":1}','page',1.79822842268619441982e+09);
INSERT INTO "entries" VALUES(42,'52bf678b1968435ba59428fea48d3e4f',18,'bid','{"type":"bid","number":11,"player":"Di","overrule":true}','page',1.79822842268880558015e+09);
INSERT INTO "entries" VALUES(43,'f408af6820e048f98774d047241d78eb',18,'bid','{"type":"bid","number":11,"player":"Di","by":500}','page',1.7982284226917359829e+09);
INSERT INTO "entries" VALUES(44,'8c7050035f2246db8b6e255ea5c60b2d',18,'hammer','{"type":"hammer","number":11}','page',1.79822842269714546206e+09);
INSERT INTO "entries" VALUES(45,'d47334c0881542af84e077e726a91971',18,'next','{"type":"next"}','page',1.79822842270408725742e+09);
INSERT INTO "entries" VALUES(46,'a918b610a1e64033a6e382f516c71329',18,'starter','{"type":"starter","player":"Bo"}','page',1.79822842271632337566e+09);
INSERT INTO "entries" VALUES(47,'b69ac29ad28d4e6a8015ebf3b942f86f',18,'train','{"type":"train","number":8,"money":-500,"steps":1}','page',1.79822842272438979151e+09);
INSERT INTO "entries" VALUES(48,'f808f1a3cbbd438182f880eb05b7964e',18,'trained','{"type":"trained","number":8,"finished":true}','page',1.79822842272767901422e+09);
INSERT INTO "entries" VALUES(49,'b1cbecf6e5a64f319d88ce8e52ad41ed',18,'next','{"type":"next"}','page',1.79822842272913312917e+09);
INSERT INTO "entries" VALUES(50,'97bc9eaf410e4987a4a6331a060fd4b7',18,'enter','{"type":"enter","number":10,"instead":4}','page',1.79822842273199844358e+09);
INSERT INTO "entries" VALUES(51,'cc7062d3020743bfbd5325c54b1f1583',18,'next','{"type":"next","overrule":true}','page',1.79822842274320673938e+09);
INSERT INTO "entries" VALUES(52,'c42890342d3d46ffb2d690667214a382',18,'home','{"type":"home","horse":"Horse 1"}','page',1.798228422748446703e+09);
INSERT INTO "entries" VALUES(53,'f2d42792c08b4d53b1b7ce5904a45b9a',18,'home','{"type":"home","horse":"Horse 7"}','page',1.7982284227555742264e+09);
INSERT INTO "entries" VALUES(54,'22eb6176c0434140a80eabc938e3815d',18,'home','{"type":"home","horse":"Horse 10"}','page',1.79822842276303410525e+09);
INSERT INTO "entries" VALUES(55,'18b9287d5db34bc2b78112529574d3df',18,'chip','{"type":"chip","player":"Ada","number":1,"amount":200}','page',1.79822842277116036417e+09);
INSERT INTO "entries" VALUES(56,'d1fd33e5f4ba4429aa17c362aa7b4dd5',18,'chip','{"type":"chip","player":"Bo","number":7,"amount":1000}','page',1.79822842277915596964e+09);
INSERT INTO "entries" VALUES(57,'77c7f5686cbd4d4d8003b18736fe7a74',18,'chip','{"type":"chip","player":"Cy","number":10,"amount":500}','page',1.79822842278752160075e+09);
INSERT INTO "entries" VALUES(58,'fee544eaca92450aa6c0e19dd6a4545a',18,'done','{"type":"done","player":"Ada"}','page',1.79822842278959894183e+09);
INSERT INTO "entries" VALUES(59,'9f804058f3c4442cb0012a97c75e376f',18,'next','{"type":"next"}','page',1.79822842280179047589e+09);
INSERT INTO "entries" VALUES(60,'495a69ee21f14794acbba67a4c790460',18,'substitute','{"type":"substitute","number":10,"other":4,"race":1}','page',1.7982284228088333607e+09);
INSERT INTO "entries" VALUES(61,'31fd898457f04ee09cd07beea2e7c43d',18,'buyer','{"type":"buyer","number":8,"player":"Cy","race":1}','page',1.79822842281944036482e+09);
INSERT INTO "entries" VALUES(62,'ac1c1bc4fd7246f1b3708327ff126d80',18,'borrow','{"type":"borrow","player":"Di","race":1}','page',1.79822842282643461232e+09);
INSERT INTO "entries" VALUES(63,'8d6ac80689fb46de9538685eaf8ff185',18,'home','{"type":"home","horse":"Horse 7","place":1,"race":1}','page',1.79822842283845734595e+09);
INSERT INTO "entries" VALUES(64,'bba03c9c4cab4ad6af08bc0a32000311',18,'true-tote','{"type":"true-tote","on":false,"race":1}','page',1.79822842284279322622e+09);
INSERT INTO "entries" VALUES(65,'384ba5eacb6b4deeb962efe2b92648dd',18,'odds','{"type":"odds","times":3.5,"race":1,"afresh":true}','page',1.79822842285394310954e+09);
INSERT INTO "entries" VALUES(66,'76fb62160cd249d2a5a294f2a7ff26cb',18,'mend','{"type":"mend","entry":22,"amount":700,"afresh":true}','page',1.79822842285604739187e+09);
INSERT INTO "entries" VALUES(67,'3143125e514a4dc18ed86a129d229be7',18,'squared','{"type":"squared"}','page',1.79822842285877227785e+09);
INSERT INTO "entries" VALUES(68,'a5c8459bcedf48d78accbed4e3d56574',18,'ticks','{"type":"ticks","player":"Di","ticks":1,"afresh":true}','page',1.79822842286194610594e+09);
INSERT INTO "entries" VALUES(69,'7330106e3a524400ac9c7b7ea27e0c5e',18,'box','{"type":"box","box":{"made_up":true,"horses":[{"number":1,"name":"Horse 1","price":1100,"lowest":"0","highest":"3+"},{"number":2,"name":"Horse 2","price":1200,"lowest":"2+","highest":"4+"},{"number":3,"name":"Horse 3","price":1300,"lowest":"5-","highest":"5+"},{"number":4,"name":"Horse 4","price":1400,"lowest":"0","highest":"2+"},{"number":5,"name":"Horse 5","price":1500,"lowest":"2+","highest":"3+"},{"number":6,"name":"Horse 6","price":1600,"lowest":"5-","highest":"4+"},{"number":7,"name":"Horse 7","price":1700,"lowest":"0","highest":"5+"},{"number":8,"name":"Horse 8","price":1800,"lowest":"2+","highest":"2+"},{"number":9,"name":"Horse 9","price":1900,"lowest":"5-","highest":"3+"},{"number":10,"name":"Horse 10","price":2000,"lowest":"0","highest":"4+"},{"number":11,"name":"Horse 11","price":2100,"lowest":"2+","highest":"5+"},{"number":12,"name":"Horse 12","price":2200,"lowest":"5-","highest":"2+"},{"number":13,"name":"Horse 13","price":2300,"lowest":"0","highest":"3+"},{"number":14,"name":"Horse 14","price":2400,"lowest":"2+","highest":"4+"},{"number":15,"name":"Horse 15","price":2500,"lowest":"5-","highest":"5+"},{"number":16,"name":"Horse 16","price":2600,"lowest":"0","highest":"2+"},{"number":17,"name":"Horse 17","price":2700,"lowest":"2+","highest":"3+"},{"number":18,"name":"Horse 18","price":2800,"lowest":"5-","highest":"4+"},{"number":19,"name":"Horse 19","price":2900,"lowest":"0","highest":"5+"},{"number":20,"name":"Horse 20","price":3000,"lowest":"2+","highest":"2+"}],"races":[{"number":1,"distance":"long","fee":100,"prizes":[3001,2000,500]},{"number":2,"distance":"short","fee":200,"prizes":[3002,2000,500]},{"number":3,"distance":"long","fee":300,"prizes":[3003,2000,500]},{"number":4,"distance":"short","fee":400,"prizes":[3004,2000,500]},{"number":5,"distance":"long","fee":500,"prizes":[3005,2000,500]},{"number":6,"distance":"short","fee":600,"prizes":[3006,2000,500]}],"track":{"short":8,"long":12,"lap":null},"loan":{"amount":6000,"interest":300}},"afresh":true}','page',1.79822842287164688115e+09);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX entries_by_type ON entries (type);
COMMIT;
