/*M!999999\- enable the sandbox mode */ 
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `counts` (
  `name` varchar(64) NOT NULL,
  `value` bigint(20) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `counts` VALUES
('alarms',6),
('claims.checked',6),
('edits.checked',6),
('edits.seen',12),
('edits.skipped.bot',6);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `crosscheck_format` (
  `version_num` varchar(32) NOT NULL,
  PRIMARY KEY (`version_num`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `crosscheck_format` VALUES
('0001');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `edits` (
  `id` bigint(20) NOT NULL,
  `page` varchar(255) NOT NULL,
  `page_id` bigint(20) NOT NULL,
  `revision` bigint(20) NOT NULL,
  `parent` bigint(20) NOT NULL,
  `attempts` bigint(20) NOT NULL,
  `edited_at` double NOT NULL,
  `due_at` double NOT NULL,
  `status` varchar(32) NOT NULL,
  `reason` text DEFAULT NULL,
  `lease` varchar(32) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `ix_edits_edited_at` (`edited_at`),
  KEY `ix_edits_status` (`status`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `edits` VALUES
(3,'Fennick Dam',44,44,0,0,1798590674,0,'skipped','bot',NULL),
(4,'Arlow',45,45,0,0,1798590674,0,'skipped','bot',NULL),
(5,'Lunhaven Pier',46,46,0,0,1798590674,0,'skipped','bot',NULL),
(6,'Lunhaven',47,47,0,0,1798590674,0,'skipped','bot',NULL),
(7,'Harlow Viaduct',48,48,0,0,1798590674,0,'skipped','bot',NULL),
(8,'Stenby',49,49,0,0,1798590674,0,'skipped','bot',NULL),
(9,'Velmora Tower',37,50,37,1,1798590674,1798590691.5975254,'checked',NULL,NULL),
(10,'Ostrander Mill',39,51,39,1,1798590675,1798590692.145845,'checked',NULL,NULL),
(11,'Harlow Viaduct',48,52,48,1,1798590675,1798590692.5258245,'checked',NULL,NULL),
(15,'Thurnell Abbey',41,56,41,1,1798590682,1798590698.97869,'checked',NULL,NULL),
(16,'Fennick Dam',44,57,44,1,1798590682,1798590699.5939333,'checked',NULL,NULL),
(17,'Lunhaven Pier',46,58,46,1,1798590682,1798590700.2183604,'checked',NULL,NULL);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `findings` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `token` varchar(32) NOT NULL,
  `status` varchar(32) NOT NULL,
  `fingerprint` varchar(32) NOT NULL,
  `page` varchar(255) NOT NULL,
  `evidence_title` varchar(255) NOT NULL,
  `page_id` bigint(20) NOT NULL,
  `revision` bigint(20) NOT NULL,
  `claim_revision` bigint(20) NOT NULL,
  `evidence_revision` bigint(20) NOT NULL,
  `page_seen` bigint(20) NOT NULL,
  `evidence_seen` bigint(20) NOT NULL,
  `evidence_page_id` bigint(20) DEFAULT NULL,
  `diff_url` text NOT NULL,
  `evidence_url` text NOT NULL,
  `claim` text DEFAULT NULL,
  `evidence_section` text DEFAULT NULL,
  `evidence_text` text DEFAULT NULL,
  `differences` longtext NOT NULL CHECK (json_valid(`differences`)),
  `is_strong` tinyint(1) NOT NULL,
  `is_changed_fact` tinyint(1) NOT NULL,
  `is_living` tinyint(1) NOT NULL,
  `is_listed` tinyint(1) NOT NULL,
  `is_posted` tinyint(1) NOT NULL,
  `mark` varchar(32) DEFAULT NULL,
  `conflict_score` double NOT NULL,
  `edited_at` double NOT NULL,
  `worded_at` double NOT NULL,
  `found_at` double NOT NULL,
  `audited_at` double NOT NULL,
  `marked_at` double DEFAULT NULL,
  `closed_at` double DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `token` (`token`),
  KEY `ix_findings_status` (`status`),
  KEY `ix_findings_page` (`page`),
  KEY `ix_findings_page_id` (`page_id`),
  KEY `ix_findings_evidence_page_id` (`evidence_page_id`),
  KEY `ix_findings_audited_at` (`audited_at`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `findings` VALUES
(1,'9ac1a1b2f7f1974f','open','2ea7811ba32a96ce','Velmora Tower','Quenby',37,50,50,38,0,0,38,'http://127.0.0.1:40647/index.php?diff=50&oldid=37','http://127.0.0.1:40647/index.php?oldid=38','The Velmora Tower was built in 1888 by Hesper Caddock.','History','The Velmora Tower was built in 1871 by Hesper Caddock.','[[\"1888\", \"1871\"]]',1,1,0,0,1,NULL,0.999690467526365,1798590674,1798590674,1798590677.1310244,1798590687.8715713,NULL,NULL),
(2,'7b4c67e49696b19b','resolved','1460428bb4c3ab39','Ostrander Mill','Pellick',39,51,51,40,0,0,40,'http://127.0.0.1:40647/index.php?diff=51&oldid=39','http://127.0.0.1:40647/index.php?oldid=40','The Ostrander Mill burned down in 1921 after a lightning strike.','History','The Ostrander Mill burned down in 1904 after a lightning strike.','[[\"1921\", \"1904\"]]',1,1,0,0,1,NULL,0.9997278423693127,1798590675,1798590675,1798590677.5143998,1798590687.8715713,NULL,1798590688.1775775),
(3,'1a39b4a741b4ef80','open','1859427e74920f43','Harlow Viaduct','Stenby',48,52,52,49,0,0,49,'http://127.0.0.1:40647/index.php?diff=52&oldid=48','http://127.0.0.1:40647/index.php?oldid=49','The length of Harlow Viaduct is 460 m.','Transport','The Harlow Viaduct has a length of 640 m.','[[\"460 m\", \"640 m\"]]',1,1,0,0,1,NULL,0.999335615064851,1798590675,1798590675,1798590677.823256,1798590687.8715713,NULL,NULL),
(4,'e6e6b5b218bdb214','open','5aca777bb63906a4','Thurnell Abbey','Wexcombe',41,56,56,42,0,0,42,'http://127.0.0.1:40647/index.php?diff=56&oldid=41','http://127.0.0.1:40647/index.php?oldid=42','Thurnell Abbey was founded in 1260 by Benedictine monks.','History','Thurnell Abbey was founded in 1243 by Benedictine monks.','[[\"1260\", \"1243\"]]',0,1,0,1,0,NULL,0.9994901660201965,1798590682,1798590682,1798590684.5544243,1798590690.2319832,NULL,NULL),
(5,'0664975f91210e56','false_alarm','74444656a5bf6ba8','Fennick Dam','Arlow',44,57,57,45,0,0,45,'http://127.0.0.1:40647/index.php?diff=57&oldid=44','http://127.0.0.1:40647/index.php?oldid=45','The Fennick Dam was completed in 1969 by Corin Mabey.','History','The Fennick Dam was completed in 1952 by Corin Mabey.','[[\"1969\", \"1952\"]]',0,1,0,1,0,'false_alarm',0.9995106593911072,1798590682,1798590682,1798590685.203605,1798590688.19472,1798590687.8288088,1798590687.8304656),
(6,'f4296ce1dafbf6cd','hidden','c9fd10096538b046','Lunhaven Pier','Lunhaven',46,58,58,47,0,0,47,'http://127.0.0.1:40647/index.php?diff=58&oldid=46','http://127.0.0.1:40647/index.php?oldid=47',NULL,NULL,NULL,'[]',0,1,0,1,0,NULL,0.9996914405678966,1798590682,1798590682,1798590685.8769567,1798590687.1191235,NULL,1798590687.9941196);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `posts` (
  `revision` bigint(20) NOT NULL,
  `page_id` bigint(20) NOT NULL,
  `talk_page` varchar(512) NOT NULL,
  `posted_at` double NOT NULL,
  `is_confirmed` tinyint(1) NOT NULL,
  `resolved_at` double DEFAULT NULL,
  PRIMARY KEY (`revision`),
  KEY `ix_posts_page_id` (`page_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `posts` VALUES
(50,37,'Talk:Velmora Tower',1798590681.2882614,1,NULL),
(51,39,'Talk:Ostrander Mill',1798590680.6792567,1,1798590689.3749466),
(52,48,'Talk:Harlow Viaduct',1798590681.8583748,1,NULL);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `quotations` (
  `token` varchar(32) NOT NULL,
  `revision` bigint(20) NOT NULL,
  `place` varchar(512) NOT NULL,
  `quoted_at` double NOT NULL,
  `exposed_at` double DEFAULT NULL,
  `reason` varchar(32) DEFAULT NULL,
  PRIMARY KEY (`token`,`revision`,`place`),
  KEY `ix_quotations_exposed_at` (`exposed_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `quotations` VALUES
('0664975f91210e56',45,'User:CheckBot/Worklist',1798590687.2325947,NULL,NULL),
('0664975f91210e56',57,'User:CheckBot/Worklist',1798590687.23128,NULL,NULL),
('1a39b4a741b4ef80',49,'Talk:Harlow Viaduct',1798590681.8640976,NULL,NULL),
('1a39b4a741b4ef80',52,'Talk:Harlow Viaduct',1798590681.8654137,NULL,NULL),
('7b4c67e49696b19b',40,'Talk:Ostrander Mill',1798590680.6866212,NULL,NULL),
('7b4c67e49696b19b',51,'Talk:Ostrander Mill',1798590680.689304,NULL,NULL),
('9ac1a1b2f7f1974f',38,'Talk:Velmora Tower',1798590681.3041556,NULL,NULL),
('9ac1a1b2f7f1974f',50,'Talk:Velmora Tower',1798590681.3027015,NULL,NULL),
('e6e6b5b218bdb214',42,'User:CheckBot/Worklist',1798590687.2351677,NULL,NULL),
('e6e6b5b218bdb214',56,'User:CheckBot/Worklist',1798590687.2339463,NULL,NULL),
('f4296ce1dafbf6cd',47,'User:CheckBot/Worklist',1798590687.2298782,1798590687.997627,'hidden'),
('f4296ce1dafbf6cd',58,'User:CheckBot/Worklist',1798590687.227624,1798590687.997627,'hidden');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `state` (
  `name` varchar(64) NOT NULL,
  `value` text NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `state` VALUES
('cursor','1798590682.0'),
('first_edit','1798590674.0'),
('heartbeat','1798590683.9275641'),
('last_save','1798590690.5062366'),
('method','default'),
('next_request','1798590690.795422'),
('read_up_to','1798590683.0'),
('start','1577836800.0'),
('talk_paused','0'),
('wiki','wiki');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `talk_edits` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `revision` bigint(20) NOT NULL,
  `saved_at` double NOT NULL,
  PRIMARY KEY (`id`),
  KEY `ix_talk_edits_saved_at` (`saved_at`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `talk_edits` VALUES
(1,51,1798590680.6794345),
(2,50,1798590681.2883997),
(3,52,1798590681.8585198),
(4,51,1798590689.2665238);
