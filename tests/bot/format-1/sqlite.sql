BEGIN TRANSACTION;
CREATE TABLE counts (
	name VARCHAR(64) NOT NULL, 
	value BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counts" VALUES('edits.seen',12);
INSERT INTO "counts" VALUES('edits.skipped.bot',6);
INSERT INTO "counts" VALUES('alarms',6);
INSERT INTO "counts" VALUES('claims.checked',6);
INSERT INTO "counts" VALUES('edits.checked',6);
CREATE TABLE crosscheck_format (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT crosscheck_format_pkc PRIMARY KEY (version_num)
);
INSERT INTO "crosscheck_format" VALUES('0001');
CREATE TABLE edits (
	id INTEGER NOT NULL, 
	page VARCHAR(255) NOT NULL, 
	page_id BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	parent BIGINT NOT NULL, 
	attempts BIGINT NOT NULL, 
	edited_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	reason TEXT, 
	lease VARCHAR(32), 
	PRIMARY KEY (id)
);
INSERT INTO "edits" VALUES(3,'Fennick Dam',44,44,0,0,1798590653.0,0.0,'skipped','bot',NULL);
INSERT INTO "edits" VALUES(4,'Arlow',45,45,0,0,1798590653.0,0.0,'skipped','bot',NULL);
INSERT INTO "edits" VALUES(5,'Lunhaven Pier',46,46,0,0,1798590653.0,0.0,'skipped','bot',NULL);
INSERT INTO "edits" VALUES(6,'Lunhaven',47,47,0,0,1798590655.0,0.0,'skipped','bot',NULL);
INSERT INTO "edits" VALUES(7,'Harlow Viaduct',48,48,0,0,1798590655.0,0.0,'skipped','bot',NULL);
INSERT INTO "edits" VALUES(8,'Stenby',49,49,0,0,1798590655.0,0.0,'skipped','bot',NULL);
INSERT INTO "edits" VALUES(9,'Velmora Tower',37,50,37,1,1798590655.0,1.79859067357054185866e+09,'checked',NULL,NULL);
INSERT INTO "edits" VALUES(10,'Ostrander Mill',39,51,39,1,1798590655.0,1.79859067430578899388e+09,'checked',NULL,NULL);
INSERT INTO "edits" VALUES(11,'Harlow Viaduct',48,52,48,1,1798590655.0,1.79859067491888380049e+09,'checked',NULL,NULL);
INSERT INTO "edits" VALUES(15,'Thurnell Abbey',41,56,41,1,1798590666.0,1.79859068242693114283e+09,'checked',NULL,NULL);
INSERT INTO "edits" VALUES(16,'Fennick Dam',44,57,44,1,1798590666.0,1.79859068316718697551e+09,'checked',NULL,NULL);
INSERT INTO "edits" VALUES(17,'Lunhaven Pier',46,58,46,1,1798590666.0,1.79859068363082265848e+09,'checked',NULL,NULL);
CREATE TABLE findings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	token VARCHAR(32) NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	fingerprint VARCHAR(32) NOT NULL, 
	page VARCHAR(255) NOT NULL, 
	evidence_title VARCHAR(255) NOT NULL, 
	page_id BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	claim_revision BIGINT NOT NULL, 
	evidence_revision BIGINT NOT NULL, 
	page_seen BIGINT NOT NULL, 
	evidence_seen BIGINT NOT NULL, 
	evidence_page_id BIGINT, 
	diff_url TEXT NOT NULL, 
	evidence_url TEXT NOT NULL, 
	claim TEXT, 
	evidence_section TEXT, 
	evidence_text TEXT, 
	differences JSON NOT NULL, 
	is_strong BOOLEAN NOT NULL, 
	is_changed_fact BOOLEAN NOT NULL, 
	is_living BOOLEAN NOT NULL, 
	is_listed BOOLEAN NOT NULL, 
	is_posted BOOLEAN NOT NULL, 
	mark VARCHAR(32), 
	conflict_score DOUBLE NOT NULL, 
	edited_at DOUBLE NOT NULL, 
	worded_at DOUBLE NOT NULL, 
	found_at DOUBLE NOT NULL, 
	audited_at DOUBLE NOT NULL, 
	marked_at DOUBLE, 
	closed_at DOUBLE, 
	UNIQUE (token)
);
INSERT INTO "findings" VALUES(1,'9ac1a1b2f7f1974f','open','2ea7811ba32a96ce','Velmora Tower','Quenby',37,50,50,38,0,0,38,'http://127.0.0.1:40647/index.php?diff=50&oldid=37','http://127.0.0.1:40647/index.php?oldid=38','The Velmora Tower was built in 1888 by Hesper Caddock.','History','The Velmora Tower was built in 1871 by Hesper Caddock.','[["1888", "1871"]]',1,1,0,0,1,NULL,0.999690467526365,1798590655.0,1798590655.0,1.79859065928092288965e+09,1.79859067185052490236e+09,NULL,NULL);
INSERT INTO "findings" VALUES(2,'7b4c67e49696b19b','resolved','1460428bb4c3ab39','Ostrander Mill','Pellick',39,51,51,40,0,0,40,'http://127.0.0.1:40647/index.php?diff=51&oldid=39','http://127.0.0.1:40647/index.php?oldid=40','The Ostrander Mill burned down in 1921 after a lightning strike.','History','The Ostrander Mill burned down in 1904 after a lightning strike.','[["1921", "1904"]]',1,1,0,0,1,NULL,9.99727842369312669212e-01,1798590655.0,1798590655.0,1.79859065990183472636e+09,1.79859067185052490236e+09,NULL,1.79859067199559521672e+09);
INSERT INTO "findings" VALUES(3,'1a39b4a741b4ef80','open','1859427e74920f43','Harlow Viaduct','Stenby',48,52,52,49,0,0,49,'http://127.0.0.1:40647/index.php?diff=52&oldid=48','http://127.0.0.1:40647/index.php?oldid=49','The length of Harlow Viaduct is 460 m.','Transport','The Harlow Viaduct has a length of 640 m.','[["460 m", "640 m"]]',1,1,0,0,1,NULL,0.999335615064851,1798590655.0,1798590655.0,1.79859066034476876259e+09,1.79859067185052490236e+09,NULL,NULL);
INSERT INTO "findings" VALUES(4,'e6e6b5b218bdb214','open','5aca777bb63906a4','Thurnell Abbey','Wexcombe',41,56,56,42,0,0,42,'http://127.0.0.1:40647/index.php?diff=56&oldid=41','http://127.0.0.1:40647/index.php?oldid=42','Thurnell Abbey was founded in 1260 by Benedictine monks.','History','Thurnell Abbey was founded in 1243 by Benedictine monks.','[["1260", "1243"]]',0,1,0,1,0,NULL,9.99490166020196468821e-01,1798590666.0,1798590666.0,1.79859066815203189849e+09,1.79859067380471324918e+09,NULL,NULL);
INSERT INTO "findings" VALUES(5,'0664975f91210e56','false_alarm','74444656a5bf6ba8','Fennick Dam','Arlow',44,57,57,45,0,0,45,'http://127.0.0.1:40647/index.php?diff=57&oldid=44','http://127.0.0.1:40647/index.php?oldid=45','The Fennick Dam was completed in 1969 by Corin Mabey.','History','The Fennick Dam was completed in 1952 by Corin Mabey.','[["1969", "1952"]]',0,1,0,1,0,'false_alarm',9.99510659391107170179e-01,1798590666.0,1798590666.0,1.79859066861774730683e+09,1.79859067200868296626e+09,1.79859067179894328118e+09,1.7985906718006551266e+09);
INSERT INTO "findings" VALUES(6,'f4296ce1dafbf6cd','hidden','c9fd10096538b046','Lunhaven Pier','Lunhaven',46,58,58,47,0,0,47,'http://127.0.0.1:40647/index.php?diff=58&oldid=46','http://127.0.0.1:40647/index.php?oldid=47',NULL,NULL,NULL,'[]',0,1,0,1,0,NULL,9.99691440567896605351e-01,1798590666.0,1798590666.0,1.79859066910855340962e+09,1.79859067049139904979e+09,NULL,1798590671.90848);
CREATE TABLE posts (
	revision BIGINT NOT NULL, 
	page_id BIGINT NOT NULL, 
	talk_page VARCHAR(512) NOT NULL, 
	posted_at DOUBLE NOT NULL, 
	is_confirmed BOOLEAN NOT NULL, 
	resolved_at DOUBLE, 
	PRIMARY KEY (revision)
);
INSERT INTO "posts" VALUES(51,39,'Talk:Ostrander Mill',1.79859066433975672717e+09,1,1.79859067300297641753e+09);
INSERT INTO "posts" VALUES(50,37,'Talk:Velmora Tower',1.79859066502990531922e+09,1,NULL);
INSERT INTO "posts" VALUES(52,48,'Talk:Harlow Viaduct',1.79859066566836571692e+09,1,NULL);
CREATE TABLE quotations (
	token VARCHAR(32) NOT NULL, 
	revision BIGINT NOT NULL, 
	place VARCHAR(512) NOT NULL, 
	quoted_at DOUBLE NOT NULL, 
	exposed_at DOUBLE, 
	reason VARCHAR(32), 
	PRIMARY KEY (token, revision, place)
);
INSERT INTO "quotations" VALUES('7b4c67e49696b19b',40,'Talk:Ostrander Mill',1.79859066435336160654e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('7b4c67e49696b19b',51,'Talk:Ostrander Mill',1798590664.35554,NULL,NULL);
INSERT INTO "quotations" VALUES('9ac1a1b2f7f1974f',50,'Talk:Velmora Tower',1.79859066503182721133e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('9ac1a1b2f7f1974f',38,'Talk:Velmora Tower',1.79859066503248381609e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('1a39b4a741b4ef80',49,'Talk:Harlow Viaduct',1.7985906656708250046e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('1a39b4a741b4ef80',52,'Talk:Harlow Viaduct',1.79859066567173838616e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('f4296ce1dafbf6cd',58,'User:CheckBot/Worklist',1.79859067057962679868e+09,1.79859067191074728964e+09,'hidden');
INSERT INTO "quotations" VALUES('f4296ce1dafbf6cd',47,'User:CheckBot/Worklist',1.79859067058140611647e+09,1.79859067191074728964e+09,'hidden');
INSERT INTO "quotations" VALUES('0664975f91210e56',57,'User:CheckBot/Worklist',1.79859067058232116693e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('0664975f91210e56',45,'User:CheckBot/Worklist',1.79859067058305835719e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('e6e6b5b218bdb214',56,'User:CheckBot/Worklist',1.79859067058374500272e+09,NULL,NULL);
INSERT INTO "quotations" VALUES('e6e6b5b218bdb214',42,'User:CheckBot/Worklist',1.79859067058439540866e+09,NULL,NULL);
CREATE TABLE state (
	name VARCHAR(64) NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "state" VALUES('method','default');
INSERT INTO "state" VALUES('wiki','wiki');
INSERT INTO "state" VALUES('start','1577836800.0');
INSERT INTO "state" VALUES('cursor','1798590666.0');
INSERT INTO "state" VALUES('heartbeat','1798590667.3805742');
INSERT INTO "state" VALUES('first_edit','1798590653.0');
INSERT INTO "state" VALUES('read_up_to','1798590667.0');
INSERT INTO "state" VALUES('talk_paused','0');
INSERT INTO "state" VALUES('next_request','1798590674.2890947');
INSERT INTO "state" VALUES('last_save','1798590673.9935825');
CREATE TABLE talk_edits (
	id INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	saved_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "talk_edits" VALUES(1,51,1.79859066433988904953e+09);
INSERT INTO "talk_edits" VALUES(2,50,1.79859066503004574781e+09);
INSERT INTO "talk_edits" VALUES(3,52,1.79859066566855812074e+09);
INSERT INTO "talk_edits" VALUES(4,51,1.79859067289091420168e+09);
CREATE INDEX ix_edits_edited_at ON edits (edited_at);
CREATE INDEX ix_edits_status ON edits (status);
CREATE INDEX ix_findings_status ON findings (status);
CREATE INDEX ix_findings_page ON findings (page);
CREATE INDEX ix_findings_page_id ON findings (page_id);
CREATE INDEX ix_findings_evidence_page_id ON findings (evidence_page_id);
CREATE INDEX ix_findings_audited_at ON findings (audited_at);
CREATE INDEX ix_posts_page_id ON posts (page_id);
CREATE INDEX ix_talk_edits_saved_at ON talk_edits (saved_at);
CREATE INDEX ix_quotations_exposed_at ON quotations (exposed_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('findings',6);
COMMIT;
