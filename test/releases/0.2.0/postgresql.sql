SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA public_import;
CREATE SCHEMA public_old;
CREATE SCHEMA recorded_ledger;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.codes (
    id bigint NOT NULL,
    note character varying(20),
    day date
);
CREATE TABLE public.days (
    day date,
    note character varying(20)
);
CREATE TABLE public.doubled (
    id bigint NOT NULL
);
CREATE TABLE public.logs (
    id bigint,
    note character varying(20)
);
CREATE TABLE public.orders (
    id bigint NOT NULL,
    note character varying(20)
);
CREATE TABLE public.prices (
    id bigint NOT NULL,
    price numeric(5,1)
);
CREATE TABLE public.shops (
    id bigint NOT NULL,
    name character varying(20)
);
CREATE TABLE public.stock (
    id bigint NOT NULL,
    n integer
);
CREATE TABLE public.users (
    id bigint NOT NULL,
    note character varying(20)
);
CREATE TABLE public.visit_log (
    entry integer NOT NULL,
    id bigint
);
CREATE SEQUENCE public.visit_log_entry_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.visit_log_entry_seq OWNED BY public.visit_log.entry;
CREATE TABLE public.visits (
    id bigint NOT NULL,
    note character varying(20),
    price numeric(5,1),
    modified timestamp(6) without time zone
);
CREATE TABLE public_import.prices (
    id bigint NOT NULL,
    price numeric(5,1)
);
CREATE TABLE public_import.rates (
    id text NOT NULL,
    note text
);
CREATE TABLE public_old.codes (
    id bigint NOT NULL,
    note character varying(20),
    day date
);
CREATE TABLE public_old.doubled (
    id bigint NOT NULL
);
CREATE TABLE public_old.orders (
    id bigint NOT NULL,
    note character varying(20)
);
CREATE TABLE public_old.undo_08c4242b5f585628_707bc73d2fced4d2 (
    id bigint,
    n integer,
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_26c7f9e9079f3733_790680c2b3786bae (
    id bigint,
    name character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_7dfb4cf67742cb06_fe70d7fb6bc043cb (
    id bigint,
    note character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_98f38f12db221a8c_fe70d7fb6bc043cb (
    id bigint,
    note character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_a0f489de2961314c_38b430d2fa163670 (
    entry integer,
    id bigint,
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_ab51004e9d71a485_fe70d7fb6bc043cb (
    day date,
    note character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_b944075326e4926e_38b430d2fa163670 (
    id bigint,
    note character varying(20),
    price numeric(5,1),
    modified timestamp(6) without time zone,
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE recorded_ledger.batches (
    schema_name character varying(64) NOT NULL,
    table_name character varying(64) NOT NULL,
    digest character(64) NOT NULL,
    run_id character varying(40) NOT NULL,
    generation bigint NOT NULL,
    size bigint NOT NULL,
    crc32c bigint NOT NULL,
    uri text,
    fingerprint text
);
CREATE TABLE recorded_ledger.builds (
    run_id character varying(40) NOT NULL,
    table_no integer NOT NULL,
    build_no integer NOT NULL,
    done boolean DEFAULT false NOT NULL,
    attempts integer DEFAULT 0 NOT NULL
);
CREATE TABLE recorded_ledger.events (
    job character varying(255) NOT NULL,
    live_schema character varying(64) NOT NULL,
    event_digest character(64) NOT NULL,
    received_at bigint NOT NULL,
    due_at bigint NOT NULL,
    execution character varying(40) NOT NULL,
    served boolean NOT NULL
);
CREATE TABLE recorded_ledger.generations (
    schema_name character varying(64) NOT NULL,
    table_name character varying(64) NOT NULL,
    kind character varying(16) NOT NULL,
    run_id character varying(40) NOT NULL,
    since bigint NOT NULL,
    row_count bigint,
    source_version character(64),
    checked_at bigint NOT NULL,
    table_identity character varying(255),
    mark character varying(255),
    baseline text
);
CREATE TABLE recorded_ledger.ledger_format (
    version integer NOT NULL
);
CREATE VIEW recorded_ledger.published_tables AS
 SELECT schema_name,
    table_name,
    to_timestamp((((since)::numeric / 1000.0))::double precision) AS published_at,
    to_timestamp((((checked_at)::numeric / 1000.0))::double precision) AS checked_at,
    row_count AS loaded_rows,
    run_id
   FROM recorded_ledger.generations
  WHERE (((kind)::text = 'LIVE'::text) AND (row_count IS NOT NULL));
CREATE TABLE recorded_ledger.rejects (
    run_id character varying(40) NOT NULL,
    table_no integer NOT NULL,
    uri_digest character(64) NOT NULL,
    row_no bigint NOT NULL,
    cause_no integer NOT NULL,
    part integer NOT NULL,
    surveyed boolean NOT NULL,
    code character varying(32) NOT NULL,
    column_name character varying(255),
    kind character varying(1000) NOT NULL,
    cause text NOT NULL,
    row_text text,
    weight bigint NOT NULL,
    written_by name DEFAULT CURRENT_USER
);
CREATE TABLE recorded_ledger.run_tables (
    run_id character varying(40) NOT NULL,
    table_no integer NOT NULL,
    stage character varying(16) NOT NULL,
    epoch integer DEFAULT 0 NOT NULL,
    restarts integer DEFAULT 0 NOT NULL,
    export_attempt integer DEFAULT 1 NOT NULL,
    source_files bigint,
    source_rows bigint,
    resumed boolean DEFAULT false NOT NULL,
    compared boolean DEFAULT false NOT NULL,
    changes character varying(255),
    previous_rows bigint,
    exporting_at bigint,
    loading_at bigint,
    indexing_at bigint,
    verified_at bigint,
    filled text,
    row_rules character(64),
    comparison text
);
CREATE TABLE recorded_ledger.runs (
    run_id character varying(40) NOT NULL,
    job character varying(255) NOT NULL,
    live_schema character varying(64) NOT NULL,
    request character(64) NOT NULL,
    execution character varying(40),
    state character varying(16) NOT NULL,
    closed boolean NOT NULL,
    no_publish boolean NOT NULL,
    forced boolean NOT NULL,
    started_at bigint NOT NULL,
    progress_at bigint NOT NULL,
    ended_at bigint,
    server_start bigint DEFAULT 0 NOT NULL,
    server_starts integer DEFAULT 0 NOT NULL,
    paced_until bigint DEFAULT 0 NOT NULL,
    beat bigint DEFAULT 0 NOT NULL,
    paused_since bigint,
    plan text NOT NULL,
    warnings text NOT NULL,
    failure text,
    after_publish_done integer DEFAULT 0 NOT NULL
);
CREATE TABLE recorded_ledger.shards (
    run_id character varying(40) NOT NULL,
    table_no integer NOT NULL,
    uri_digest character(64) NOT NULL,
    uri text NOT NULL,
    part integer NOT NULL,
    parts integer NOT NULL,
    epoch integer NOT NULL,
    generation bigint NOT NULL,
    size bigint NOT NULL,
    crc32c bigint,
    state character varying(16) NOT NULL,
    loaded_rows bigint DEFAULT 0 NOT NULL,
    read_bytes bigint DEFAULT 0 NOT NULL,
    read_crc32c bigint DEFAULT 0 NOT NULL,
    losses text,
    attempts integer DEFAULT 0 NOT NULL,
    retry_at bigint DEFAULT 0 NOT NULL,
    progress_at bigint,
    failure text,
    fingerprint text,
    rejected_rows bigint,
    surveyed_rows bigint,
    counted_rows bigint
);
CREATE TABLE recorded_ledger.work_tables (
    digest character(64) NOT NULL,
    name text NOT NULL,
    schema_name character varying(64) NOT NULL,
    table_name character varying(64) NOT NULL
);
ALTER TABLE ONLY public.visit_log ALTER COLUMN entry SET DEFAULT nextval('public.visit_log_entry_seq'::regclass);
INSERT INTO public.codes VALUES (1, NULL, '2024-03-01');
INSERT INTO public.days VALUES ('2024-03-01', 'second');
INSERT INTO public.doubled VALUES (2);
INSERT INTO public.logs VALUES (1, 'first');
INSERT INTO public.logs VALUES (1, 'second');
INSERT INTO public.orders VALUES (1, 'second');
INSERT INTO public.shops VALUES (1, 'second');
INSERT INTO public.stock VALUES (2, 20);
INSERT INTO public.stock VALUES (1, 11);
INSERT INTO public.stock VALUES (4, 40);
INSERT INTO public.users VALUES (1, 'second');
INSERT INTO public.visit_log VALUES (1, 1);
INSERT INTO public.visit_log VALUES (2, 5);
INSERT INTO public.visit_log VALUES (3, 1);
INSERT INTO public.visit_log VALUES (4, 5);
INSERT INTO public.visit_log VALUES (5, 9);
INSERT INTO public.visits VALUES (1, 'at 1', 1.3, '2024-03-01 01:00:00');
INSERT INTO public.visits VALUES (5, 'at 5', 1.3, '2024-03-01 05:00:00');
INSERT INTO public.visits VALUES (9, 'at 9', 1.3, '2024-03-01 09:00:00');
INSERT INTO public_import.prices VALUES (1, 1.3);
INSERT INTO public_import.prices VALUES (2, 2.0);
INSERT INTO public_import.rates VALUES ('1', 'first');
INSERT INTO public_old.doubled VALUES (7);
INSERT INTO public_old.orders VALUES (1, 'first');
INSERT INTO public_old.undo_08c4242b5f585628_707bc73d2fced4d2 VALUES (1, 10, false, '\x1f52052bc2d7948835d159bc3e2e692efbf4b6afe05a13b34365add8a5c7f8cb', NULL);
INSERT INTO public_old.undo_08c4242b5f585628_707bc73d2fced4d2 VALUES (4, NULL, true, NULL, '\x7b3425b65d9c37f5b05ce61c45bbf19c22bb02bcc1b1c4eef549bac05e57072c');
INSERT INTO public_old.undo_08c4242b5f585628_707bc73d2fced4d2 VALUES (3, 30, false, NULL, NULL);
INSERT INTO public_old.undo_26c7f9e9079f3733_790680c2b3786bae VALUES (1, 'first', false, '\xa585cb6fbd27282066eacdb94f84104dd999817e82d066054323f1f986223242', NULL);
INSERT INTO public_old.undo_7dfb4cf67742cb06_fe70d7fb6bc043cb VALUES (1, 'first', false, '\xa585cb6fbd27282066eacdb94f84104dd999817e82d066054323f1f986223242', NULL);
INSERT INTO public_old.undo_98f38f12db221a8c_fe70d7fb6bc043cb VALUES (1, 'second', true, NULL, NULL);
INSERT INTO public_old.undo_98f38f12db221a8c_fe70d7fb6bc043cb VALUES (NULL, NULL, NULL, NULL, '\xa585cb6fbd27282066eacdb94f84104dd999817e82d066054323f1f986223242');
INSERT INTO public_old.undo_a0f489de2961314c_38b430d2fa163670 VALUES (NULL, 1, true, NULL, NULL);
INSERT INTO public_old.undo_a0f489de2961314c_38b430d2fa163670 VALUES (NULL, 5, true, NULL, NULL);
INSERT INTO public_old.undo_a0f489de2961314c_38b430d2fa163670 VALUES (NULL, 9, true, NULL, NULL);
INSERT INTO public_old.undo_a0f489de2961314c_38b430d2fa163670 VALUES (NULL, NULL, NULL, NULL, '\x523743119dbfdfaa65f5f982c797b68aab0cd477f0cb0ea8957ebc7eee94d060');
INSERT INTO public_old.undo_a0f489de2961314c_38b430d2fa163670 VALUES (NULL, NULL, NULL, NULL, '\x7a1d86b3502a84e8e2aef297e39f5e2393cef709e9391356e84c6862e2de75f4');
INSERT INTO public_old.undo_a0f489de2961314c_38b430d2fa163670 VALUES (NULL, NULL, NULL, NULL, '\xbd3ae8c745b574583202b486648ac471a49d3df5be37b47b1d2d0233b64ccf41');
INSERT INTO public_old.undo_ab51004e9d71a485_fe70d7fb6bc043cb VALUES ('2024-03-01', 'first', false, NULL, NULL);
INSERT INTO public_old.undo_ab51004e9d71a485_fe70d7fb6bc043cb VALUES (NULL, NULL, NULL, NULL, '\xa9364980ee0b769b7d10935caba4689a240e52d48b892cce849d307b7e68f474');
INSERT INTO public_old.undo_b944075326e4926e_38b430d2fa163670 VALUES (9, NULL, NULL, NULL, true, NULL, '\xe1a5819df0837f959834f7b5da50af4aa63e5f96b7acadae675dd4c2c2c4279d');
INSERT INTO recorded_ledger.batches VALUES ('public', 'logs', '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', '20270101-000540-4c5b13', 1798761938902783, 16, 3281341237, 'gs://staging/first/rows.csv', '{"rows":1,"sum":3528011350953005273,"first":3528011350953005273,"last":3528011350953005273,"sample":[3528011350953005273],"distinct":true,"repeated":0}');
INSERT INTO recorded_ledger.batches VALUES ('public', 'logs', '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', '20270101-000543-497be6', 1798761943310649, 17, 535807169, 'gs://staging/second/rows.csv', '{"rows":1,"sum":435649300035982309,"first":435649300035982309,"last":435649300035982309,"sample":[435649300035982309],"distinct":true,"repeated":0}');
INSERT INTO recorded_ledger.batches VALUES ('public', 'visit_log', '67f33a2fc63c5ab9af0f60a987133fbd15fe82d657d6ffa8d4726f4a8c705547', '20270101-000547-1edc87', 0, 0, 0, NULL, NULL);
INSERT INTO recorded_ledger.batches VALUES ('public', 'visit_log', 'e233d5f6c79daf6d39af39d6d2213a6837d69b4bc6a52f351d0ebcf62849d35f', '20270101-000552-c6a08f', 0, 0, 0, NULL, NULL);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000558-d23247', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000558-d23247', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 1, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 3, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 2, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000558-d23247', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000540-4c5b13', 2, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000558-d23247', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 1, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 2, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 3, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000543-497be6', 2, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000544-e0ecfc', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000544-e0ecfc', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000547-1edc87', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000547-1edc87', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000547-1edc87', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000547-1edc87', 0, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000552-c6a08f', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000552-c6a08f', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000552-c6a08f', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000552-c6a08f', 2, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000552-c6a08f', 1, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000552-c6a08f', 2, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000554-d1a3c2', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000554-d1a3c2', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000554-593f2b', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000554-593f2b', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000554-593f2b', 0, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000555-50e08d', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000555-50e08d', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000557-54b6ad', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20270101-000557-54b6ad', 0, 1, true, 1);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_a0f489de2961314c_38b430d2fa163670', 'OLD', '20270101-000552-c6a08f', 1798761952205, 2, NULL, 1798761952205, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'visit_log', 'LIVE', '20270101-000552-c6a08f', 1798761954023, 3, NULL, 1798761954023, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_ab51004e9d71a485_fe70d7fb6bc043cb', 'OLD', '20270101-000543-497be6', 1798761942854, 1, NULL, 1798761942854, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'days', 'LIVE', '20270101-000543-497be6', 1798761944231, 1, NULL, 1798761944231, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_7dfb4cf67742cb06_fe70d7fb6bc043cb', 'OLD', '20270101-000543-497be6', 1798761942879, 1, NULL, 1798761942879, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'users', 'LIVE', '20270101-000543-497be6', 1798761944235, 1, NULL, 1798761944235, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_98f38f12db221a8c_fe70d7fb6bc043cb', 'OLD', '20270101-000543-497be6', 1798761942883, 1, NULL, 1798761942883, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'logs', 'LIVE', '20270101-000543-497be6', 1798761944240, 1, NULL, 1798761944240, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'orders', 'OLD', '20270101-000543-497be6', 1798761943033, 1, NULL, 1798761943033, '16511', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'orders', 'LIVE', '20270101-000543-497be6', 1798761944310, 1, NULL, 1798761944310, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_import', 'rates', 'IMPORT', '20270101-000544-e0ecfc', 1798761944740, NULL, NULL, 1798761944740, '16575', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_import', 'prices', 'IMPORT', '20270101-000544-3fb737', 1798761945264, NULL, NULL, 1798761945264, '16582', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_b944075326e4926e_38b430d2fa163670', 'OLD', '20270101-000552-c6a08f', 1798761952195, 2, NULL, 1798761952195, NULL, '{"origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","value":"2024-03-01T05:00"}', NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'visits', 'LIVE', '20270101-000552-c6a08f', 1798761954030, 2, NULL, 1798761954030, NULL, '{"origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","value":"2024-03-01T09:00"}', NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_26c7f9e9079f3733_790680c2b3786bae', 'OLD', '20270101-000558-d23247', 1798761958712, 1, NULL, 1798761958712, NULL, NULL, '{"name":"test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline","version":"1798761958483 1798761958483 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"308414693","aggregates":["0","1","0"]}}');
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'codes', 'OLD', '20270101-000554-d1a3c2', 1798761954767, NULL, NULL, 1798761954767, '16647', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'codes', 'LIVE', '20270101-000554-d1a3c2', 1798761954767, 1, '7cf53c0c83e0cdae4f2abfaceb22c19667f91dc5d8743ef0f26d4ed96c0a9d87', 1798761954767, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'shops', 'LIVE', '20270101-000558-d23247', 1798761959624, 1, NULL, 1798761959624, NULL, NULL, '{"name":"test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_baseline","version":"1798761959365 1798761959365 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"-486356315","aggregates":["0","1","0"]}}');
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'doubled', 'OLD', '20270101-000554-593f2b', 1798761955790, NULL, NULL, 1798761955790, '16657', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'doubled', 'LIVE', '20270101-000554-593f2b', 1798761955790, 1, NULL, 1798761955790, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_08c4242b5f585628_707bc73d2fced4d2', 'OLD', '20270101-000555-50e08d', 1798761956546, NULL, NULL, 1798761956546, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'stock', 'LIVE', '20270101-000555-50e08d', 1798761956546, 2, NULL, 1798761956546, NULL, NULL, NULL);
INSERT INTO recorded_ledger.ledger_format VALUES (2);
INSERT INTO recorded_ledger.rejects VALUES ('20270101-000544-3fb737', 0, '37d52c0b608ed835b5b3ccfebb82cd4275791dd85375cb8063ad02c75fe4e53f', 1, 0, 0, true, 'VALUE_REJECTED', 'price', 'column "price" (numeric(5,1)) cannot take a value that is not a number such as -1234.5.', 'column "price" (numeric(5,1)) cannot take a value that is not a number such as -1234.5. It is on line 2.', NULL, 1, 'recorded');
INSERT INTO recorded_ledger.rejects VALUES ('20270101-000555-50e08d', 0, 'a5813783bac47ce872a613bc7153b3dea10d11f7fe535926b7f3239fee63f36f', 2, 0, 0, false, 'VALUE_REJECTED', 'n', 'column "n" (integer) cannot take a value that is not a number such as -1234.5.', 'column "n" (integer) cannot take a value that is not a number such as -1234.5. It is on line 3.', '"{\"id\":\"2\",\"n\":\"many\"}"', 1, 'recorded');
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000557-54b6ad', 0, 'VERIFIED', 0, 0, 1, 1, 1, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, 1798761958343, 1798761958586, 1798761958612, 1798761958652, NULL, NULL, '{"kind":"FULL","reason":"no publish has left it a baseline","found":{"version":"1798761958483 1798761958483 1","keys":1,"totals":[]},"next":{"name":"test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline","version":"1798761958483 1798761958483 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"308414693","aggregates":["0","1","0"]}}}');
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000558-d23247', 1, 'VERIFIED', 0, 0, 1, 1, 0, false, false, NULL, NULL, 1798761959465, 1798761959510, 1798761959536, 1798761959574, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000558-d23247', 0, 'VERIFIED', 0, 0, 1, 1, 1, false, false, '{"inserted":0,"updated":1,"deleted":0}', 1, 1798761959298, 1798761959455, 1798761959517, 1798761959572, NULL, NULL, '{"kind":"CHANGES","reason":null,"found":{"version":"1798761959365 1798761959365 1","keys":1,"totals":["1","0","1.000000000000","0"]},"next":{"name":"test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_baseline","version":"1798761959365 1798761959365 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"-486356315","aggregates":["0","1","0"]}}}');
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000540-4c5b13', 1, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798761941958, 1798761942320, 1798761942542, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000552-c6a08f', 2, 'VERIFIED', 0, 0, 1, 1, 3, false, false, NULL, NULL, 1798761953390, 1798761953714, 1798761953867, 1798761953935, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000552-c6a08f', 0, 'VERIFIED', 0, 0, 1, 1, 3, false, false, '{"inserted":3,"updated":0,"deleted":0}', 2, 1798761953235, 1798761953689, 1798761953816, 1798761953913, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000540-4c5b13', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, NULL, 1798761941884, 1798761942280, 1798761942533, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000540-4c5b13', 2, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, NULL, 1798761942034, 1798761942375, 1798761942544, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000540-4c5b13', 3, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, NULL, 1798761942079, 1798761942439, 1798761942546, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000552-c6a08f', 1, 'VERIFIED', 0, 0, 1, 1, 2, false, false, '{"inserted":1,"updated":0,"deleted":0}', 2, 1798761953325, 1798761953699, 1798761953826, 1798761953920, '{"rows":2,"losses":[]}', NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000554-d1a3c2', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798761954479, 1798761954534, 1798761954566, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000543-497be6', 1, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, 1, NULL, 1798761943712, 1798761943905, 1798761944052, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000554-593f2b', 0, 'VERIFIED', 0, 0, 1, 1, 1, false, false, NULL, NULL, 1798761955145, 1798761955466, 1798761955537, 1798761955595, '{"rows":1,"losses":[]}', NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000543-497be6', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":1}', 1, NULL, 1798761943684, 1798761943872, 1798761944049, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000543-497be6', 2, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":0,"updated":1,"deleted":0}', 1, NULL, 1798761943753, 1798761943939, 1798761944058, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000543-497be6', 3, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', 1, NULL, 1798761943781, 1798761943976, 1798761944053, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000544-e0ecfc', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798761944762, 1798761944846, 1798761944879, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000544-3fb737', 0, 'LOADING', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798761945285, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000555-50e08d', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":1,"deleted":1}', NULL, NULL, 1798761956302, 1798761956443, 1798761956471, NULL, 'f9f239d0aecc2dd034ddea024936cc409767964fde6085a65884d60d2da116ea', NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000547-1edc87', 0, 'VERIFIED', 0, 0, 1, 1, 2, false, false, '{"inserted":2,"updated":0,"deleted":0}', NULL, 1798761951393, 1798761951867, 1798761952028, 1798761952087, '{"rows":2,"losses":[]}', NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20270101-000547-1edc87', 1, 'VERIFIED', 0, 0, 1, 1, 2, false, false, '{"inserted":2,"updated":0,"deleted":0}', NULL, 1798761951521, 1798761951895, 1798761952004, 1798761952031, NULL, NULL, NULL);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000543-497be6', 'mart', 'public', '2eaf7274da4e867771c28c3f0fc8da5d2a589c898e5aceed75dfc13fa0c0b266', NULL, 'PUBLISHED', true, false, false, 1798761943657, 1798761944310, 1798761944310, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":false},"parameters":{"run_time":"2027-01-01T00:05:43.349010Z","run_date":"2024-03-01","params":{"batch":"second"},"backfill":null},"staged":null,"tables":[{"definition":{"name":"days","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"days\" (day date, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"days\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"days\""]},"export":null,"source_columns":[],"files":["gs://staging/second/days.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"WINDOW","edit":{"loaded":["day","note"],"stored":{"day":"date","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_ab51004e9d71a485_fe70d7fb6bc043cb"},"window":{"column":"day","days":{"from":"2024-03-01","to":"2024-03-01"},"from":"2024-03-01","end":"2024-03-02","where":null},"since":null,"batch":null},"coverage":{"loaded":["day","note"],"unseen":[]}},{"definition":{"name":"orders","exists":true,"fingerprint":"f7299c38b1ee9778c4c954862baf609a7cfde26a2ff77130aaa6271d031f9bcb","create":["CREATE TABLE public_import.orders (LIKE public.orders INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.orders ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX orders_pkey ON public_import.orders USING btree (id)","CREATE INDEX by_note ON public_import.orders USING btree (note)"],"finish":["ALTER TABLE ONLY public_import.orders ADD CONSTRAINT orders_pkey PRIMARY KEY USING INDEX orders_pkey","ANALYZE public_import.orders"]},"export":null,"source_columns":[],"files":["gs://staging/second/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"users","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"users\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"users\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"users_merge_key\" ON \"public_import\".\"users\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"users\""]},"export":null,"source_columns":[],"files":["gs://staging/second/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"MERGE","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":["id"],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_7dfb4cf67742cb06_fe70d7fb6bc043cb"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"logs","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"logs\" (id bigint, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"logs\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"logs\""]},"export":null,"source_columns":[],"files":["gs://staging/second/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_98f38f12db221a8c_fe70d7fb6bc043cb"},"window":null,"since":null,"batch":null},"file_rules":{"moving_path":true,"repeated_rows":"FAIL"},"coverage":{"loaded":["id","note"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000540-4c5b13', 'mart', 'public', '442a694b95baa5cc436f3b38f17923efb243cdeae153a5e81a8a105e68eb672f', NULL, 'PUBLISHED', true, false, false, 1798761941755, 1798761943033, 1798761943033, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":false},"parameters":{"run_time":"2027-01-01T00:05:40.403621Z","run_date":"2024-03-01","params":{"batch":"first"},"backfill":null},"staged":null,"tables":[{"definition":{"name":"days","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"days\" (day date, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"days\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"days\""]},"export":null,"source_columns":[],"files":["gs://staging/first/days.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"WINDOW","edit":{"loaded":["day","note"],"stored":{"day":"date","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_ab51004e9d71a485_7114b7834b8a0726"},"window":{"column":"day","days":{"from":"2024-03-01","to":"2024-03-01"},"from":"2024-03-01","end":"2024-03-02","where":null},"since":null,"batch":null},"coverage":{"loaded":["day","note"],"unseen":[]}},{"definition":{"name":"orders","exists":true,"fingerprint":"f7299c38b1ee9778c4c954862baf609a7cfde26a2ff77130aaa6271d031f9bcb","create":["CREATE TABLE public_import.orders (LIKE public.orders INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.orders ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX orders_pkey ON public_import.orders USING btree (id)","CREATE INDEX by_note ON public_import.orders USING btree (note)"],"finish":["ALTER TABLE ONLY public_import.orders ADD CONSTRAINT orders_pkey PRIMARY KEY USING INDEX orders_pkey","ANALYZE public_import.orders"]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"users","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"users\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"users\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"users_merge_key\" ON \"public_import\".\"users\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"users\""]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"MERGE","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":["id"],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_7dfb4cf67742cb06_7114b7834b8a0726"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"logs","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"logs\" (id bigint, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"logs\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"logs\""]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_98f38f12db221a8c_7114b7834b8a0726"},"window":null,"since":null,"batch":null},"file_rules":{"moving_path":true,"repeated_rows":"FAIL"},"coverage":{"loaded":["id","note"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000544-e0ecfc', 'held', 'public', '3d45f6263227c07e8a2757141c58cc76a82ccf699cb8a30f2cb061e888434509', NULL, 'HELD', false, true, false, 1798761944731, 1798761944888, 1798761944888, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:44.411985Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"rates","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"rates\" (\"id\" text NOT NULL, \"note\" text)"],"indexes":["CREATE UNIQUE INDEX \"rates_pkey\" ON \"public_import\".\"rates\" (\"id\")"],"finish":["ALTER TABLE \"public_import\".\"rates\" ADD PRIMARY KEY USING INDEX \"rates_pkey\"","ANALYZE \"public_import\".\"rates\""]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '["Table rates gets text columns where its files give no type: id, note. For other types, create the columns first."]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000544-3fb737', 'failed', 'public', 'd14981d301b82f5cbdf404af89ee5916a30ec7730127304748e511415bbcc0df', NULL, 'FAILED', false, false, false, 1798761945255, 1798761945286, 1798761945481, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":1,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:44.943711Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"prices","exists":true,"fingerprint":"9327aa35d1c0cabc2f08015be151f44d813064f0f99509a230873609332bbf92","create":["CREATE TABLE public_import.prices (LIKE public.prices INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.prices ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX prices_pkey ON public_import.prices USING btree (id)"],"finish":["ALTER TABLE ONLY public_import.prices ADD CONSTRAINT prices_pkey PRIMARY KEY USING INDEX prices_pkey","ANALYZE public_import.prices"]},"export":null,"source_columns":[],"files":["gs://staging/prices-*.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","price"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', '{"code":"VALUE_REJECTED","message":"Table prices: 1 row is bad.\n  shard gs://staging/prices-b.csv\n    row 1: column \"price\" (numeric(5,1)) cannot take a value that is not a number such as -1234.5. It is on line 2.\nTo publish without bad rows, set max_rejects.","tables":["prices"]}', 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000554-d1a3c2', 'codes', 'public', '88ff45e061adc9b24bf6a20173b0337b2025b398cf992185acd307b6345c05ef', NULL, 'PUBLISHED', true, false, false, 1798761954459, 1798761954767, 1798761954767, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:54.160258Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"codes","exists":true,"fingerprint":"1a22220184eb3786f144acda39527f99690465ca100cbad840498fa4f5a392b9","create":["CREATE TABLE public_import.codes (LIKE public.codes INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.codes ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX codes_pkey ON public_import.codes USING btree (id)"],"finish":["ALTER TABLE ONLY public_import.codes ADD CONSTRAINT codes_pkey PRIMARY KEY USING INDEX codes_pkey","ANALYZE public_import.codes"]},"export":null,"source_columns":[],"files":["gs://staging/codes.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":";","null_text":"NA","encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"Remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"day","from":null,"skip":false,"format":"%d/%m/%Y","timezone":null,"allow":[],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":1,"max_shrink":10,"expected_rows":null,"assertions":{},"content":false},"version":"74cbef9198b4352a4a8b3618692f3a487c657df0b88bd68101efa868583e1d11","fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note","day"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000552-c6a08f', 'visits', 'public', 'f6b6fcf65a510c5f037574c72f4e95e905da556c399abfa26e3ea130417cc835', NULL, 'PUBLISHED', true, false, false, 1798761953184, 1798761954040, 1798761954040, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:52.330539Z","run_date":"2024-03-02","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/visits/20270101-000552-c6a08f/","snapshot":"2027-01-01T00:05:52.668Z"},"tables":[{"definition":{"name":"visit_log","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visit_log\" (id bigint)","ALTER TABLE \"public_import\".\"visit_log\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"visit_log\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20270101-000552-c6a08f","swapload_table":"visit_log"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"IGNORE","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id"],"stored":{"entry":"integer","id":"bigint"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_a0f489de2961314c_38b430d2fa163670"},"window":null,"since":null,"batch":"e233d5f6c79daf6d39af39d6d2213a6837d69b4bc6a52f351d0ebcf62849d35f"},"coverage":{"loaded":["id"],"unseen":[]}},{"definition":{"name":"visits","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visits\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"visits\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"visits_merge_key\" ON \"public_import\".\"visits\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"visits\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time WHERE `modified` >= @swapload_since OR `modified` IS NULL","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time WHERE `modified` >= @swapload_since OR `modified` IS NULL","bounds":{"swapload_since":{"type":"TIMESTAMP","value":"2024-03-01 04:00:00.000000+00:00"}},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20270101-000552-c6a08f","swapload_table":"visits"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":{"incoming":{"name":"incoming_b944075326e4926e","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"incoming_b944075326e4926e\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"incoming_b944075326e4926e\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"incoming_b944075326e4926e_merge_key\" ON \"public_import\".\"incoming_b944075326e4926e\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"incoming_b944075326e4926e\""]},"columns":["id","note","price","modified"],"transform":null,"key":["id"],"latest_by":"modified","instants":[]},"change":{"mode":"MERGE","edit":{"loaded":["id","note","price","modified"],"stored":{"id":"bigint","note":"character varying(20)","price":"numeric(5,1)","modified":"timestamp(6) without time zone"},"key":["id"],"delete_missing":true,"newer_by":"modified","keys_table":"keys_b944075326e4926e","undo_table":"undo_b944075326e4926e_38b430d2fa163670"},"window":null,"since":{"column":"modified","origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","previous":{"origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","value":"2024-03-01T05:00"},"limit":"2027-01-01T00:05:52.523"},"batch":null},"coverage":{"loaded":["id","note","price","modified"],"unseen":[]}},{"definition":{"name":"keys_b944075326e4926e","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"keys_b944075326e4926e\" (id bigint NOT NULL)","ALTER TABLE \"public_import\".\"keys_b944075326e4926e\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"keys_b944075326e4926e_merge_key\" ON \"public_import\".\"keys_b944075326e4926e\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"keys_b944075326e4926e\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20270101-000552-c6a08f","swapload_table":"visits"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":null}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000547-1edc87', 'visits', 'public', 'bfc4028e4ccd190b69c7ace9a98c49f74edf6c6aa620b6d7dd869ce15ba13720', NULL, 'PUBLISHED', true, false, false, 1798761951353, 1798761952212, 1798761952212, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:47.301857Z","run_date":"2024-03-01","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/visits/20270101-000547-1edc87/","snapshot":"2027-01-01T00:05:51.057Z"},"tables":[{"definition":{"name":"visits","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visits\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"visits\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"visits_merge_key\" ON \"public_import\".\"visits\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"visits\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20270101-000547-1edc87","swapload_table":"visits"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":{"incoming":{"name":"incoming_b944075326e4926e","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"incoming_b944075326e4926e\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"incoming_b944075326e4926e\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"incoming_b944075326e4926e_merge_key\" ON \"public_import\".\"incoming_b944075326e4926e\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"incoming_b944075326e4926e\""]},"columns":["id","note","price","modified"],"transform":null,"key":["id"],"latest_by":"modified","instants":[]},"change":{"mode":"MERGE","edit":{"loaded":["id","note","price","modified"],"stored":{"id":"bigint","note":"character varying(20)","price":"numeric(5,1)","modified":"timestamp(6) without time zone"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_b944075326e4926e_9810ae9b8ef5648d"},"window":null,"since":{"column":"modified","origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","previous":null,"limit":"2027-01-01T00:05:50.701"},"batch":null},"coverage":{"loaded":["id","note","price","modified"],"unseen":[]}},{"definition":{"name":"visit_log","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visit_log\" (id bigint)","ALTER TABLE \"public_import\".\"visit_log\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"visit_log\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20270101-000547-1edc87","swapload_table":"visit_log"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"IGNORE","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id"],"stored":{"entry":"integer","id":"bigint"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_a0f489de2961314c_9810ae9b8ef5648d"},"window":null,"since":null,"batch":"67f33a2fc63c5ab9af0f60a987133fbd15fe82d657d6ffa8d4726f4a8c705547"},"coverage":{"loaded":["id"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000554-593f2b', 'copy', 'public', '1e6551cb2ec8cf7cef80dbb710529455aea97bfaca7966134d5b749fb1d19df8', NULL, 'PUBLISHED', true, false, false, 1798761955117, 1798761955790, 1798761955790, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:54.844171Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/copy/20270101-000554-593f2b/","snapshot":"2027-01-01T00:05:54.937Z"},"tables":[{"definition":{"name":"doubled","exists":true,"fingerprint":"a7c3b0049fdc8563d8f160b7c760bd28f3b486f237ac50c76d05b12a01fd60ca","create":["CREATE TABLE public_import.doubled (LIKE public.doubled INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.doubled ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX doubled_pkey ON public_import.doubled USING btree (id)"],"finish":["ALTER TABLE ONLY public_import.doubled ADD CONSTRAINT doubled_pkey PRIMARY KEY USING INDEX doubled_pkey","ANALYZE public_import.doubled"]},"export":{"table":"\"public\".\"orders\"","from":"\"public\".\"orders\" q","condition":"1 = 1","bounds":{},"columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":false,"declared_type":"bigint"},{"name":"note","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true,"declared_type":"character varying(20)"}],"expressions":["\"id\"","\"note\""],"split":{"column":"id","parts":2},"kind":"cursor"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":false,"declared_type":"bigint"},{"name":"note","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true,"declared_type":"character varying(20)"}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":{"incoming":{"name":"incoming_c43fb05de4d8a9a0","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"incoming_c43fb05de4d8a9a0\" (\"id\" bigint NOT NULL, \"note\" text)","ALTER TABLE \"public_import\".\"incoming_c43fb05de4d8a9a0\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"incoming_c43fb05de4d8a9a0\""]},"columns":["id"],"transform":{"sql":"SELECT id * 2 AS id FROM incoming","changes_rows":false},"key":[],"latest_by":null,"instants":[]},"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000555-50e08d', 'stock', 'public', '2bc702d4dcec3fab7a9c3d3ca5884443fb236b1e17863024fa91847b1498ac7f', NULL, 'PUBLISHED', true, false, false, 1798761956229, 1798761956556, 1798761956556, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true,"after_publish":["INSERT INTO refreshes VALUES (1)"]},"parameters":{"run_time":"2027-01-01T00:05:55.921090Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"stock","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"stock\" (id bigint NOT NULL, n integer)","ALTER TABLE \"public_import\".\"stock\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"stock_merge_key\" ON \"public_import\".\"stock\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"stock\""]},"export":null,"source_columns":[],"files":["gs://staging/stock.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false,"max_rejects":"1"},"version":null,"fill":null,"change":{"mode":"SYNC","edit":{"loaded":["id","n"],"stored":{"id":"bigint","n":"integer"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_08c4242b5f585628_707bc73d2fced4d2"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","n"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '["Table stock is published without 1 rejected row. `swapload rejects` lists them."]', '{"code":"AFTER_PUBLISH_FAILED","message":"The tables are live, but statement 1 of 1 of after_publish failed: relation \"refreshes\" does not exist (SQLSTATE 42P01)"}', 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000557-54b6ad', 'shops', 'public', 'f2e1cfb748005c214ef27c9b66871d73469415d2b1242ae0ee27156c35042dd0', NULL, 'PUBLISHED', true, false, false, 1798761958284, 1798761958718, 1798761958718, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:57.348855Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/shops/20270101-000557-54b6ad/","snapshot":"2027-01-01T00:05:57.450Z"},"tables":[{"definition":{"name":"shops","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"shops\" (id bigint NOT NULL, name character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"shops\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"shops_merge_key\" ON \"public_import\".\"shops\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"shops\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000557-54b6ad","swapload_table":"shops"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"name","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"SYNC","edit":{"loaded":["id","name"],"stored":{"id":"bigint","name":"character varying(20)"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_26c7f9e9079f3733_73f7724737a713c2"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","name"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null,"baselines":{"shops":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","previous":null,"changes":null,"full":{"scratch":"test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch","baseline":"test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline","statements":["CREATE TABLE `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 3 DAY)) AS\nWITH swapload_source AS (\nSELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time\n), swapload_now AS (\nSELECT id, ANY_VALUE(key_1) AS key_1, LEFT(SHA256(STRING_AGG(digest, '''' ORDER BY digest)), 16) AS fingerprint, ARRAY_AGG(content) AS contents\nFROM (SELECT SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`))) AS id, swapload_row.`id` AS key_1, TO_HEX(SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`), '','', TO_JSON_STRING(swapload_row.`name`)))) AS digest, swapload_row AS content FROM swapload_source AS swapload_row)\nGROUP BY id)\nSELECT key_1, fingerprint, contents AS changed_rows, CAST(NULL AS STRING) AS totals FROM swapload_now","CREATE TABLE `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 40 DAY)) AS\nSELECT key_1, fingerprint FROM `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NOT NULL"],"totals_sql":null,"changed_rows":{"project":"test-project","location":"asia-northeast1","sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","rows_sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000557-54b6ad","swapload_table":"shops"},"kind":"billed"},"gone_keys":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000557-54b6ad","swapload_table":"shops"},"kind":"billed"}},"reason":"no publish has left it a baseline"}}}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20270101-000558-d23247', 'shops', 'public', 'f2e1cfb748005c214ef27c9b66871d73469415d2b1242ae0ee27156c35042dd0', NULL, 'PUBLISHED', true, false, false, 1798761959277, 1798761959629, 1798761959629, 1798761938085, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2027-01-01T00:05:58.809358Z","run_date":"2027-01-01","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/shops/20270101-000558-d23247/","snapshot":"2027-01-01T00:05:58.867Z"},"tables":[{"definition":{"name":"shops","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"shops\" (id bigint NOT NULL, name character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"shops\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"shops_merge_key\" ON \"public_import\".\"shops\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"shops\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000558-d23247","swapload_table":"shops"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"name","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"SYNC","edit":{"loaded":["id","name"],"stored":{"id":"bigint","name":"character varying(20)"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_26c7f9e9079f3733_790680c2b3786bae"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","name"],"unseen":[]}},{"definition":{"name":"gone_26c7f9e9079f3733","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"gone_26c7f9e9079f3733\" (id bigint NOT NULL)","ALTER TABLE \"public_import\".\"gone_26c7f9e9079f3733\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"gone_26c7f9e9079f3733_merge_key\" ON \"public_import\".\"gone_26c7f9e9079f3733\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"gone_26c7f9e9079f3733\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000558-d23247","swapload_table":"shops"},"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":null}],"unchanged":[],"assertions":{},"undoes":null,"baselines":{"shops":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","previous":{"name":"test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline","version":"1798761958483 1798761958483 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"308414693","aggregates":["0","1","0"]}},"changes":{"scratch":"test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch","baseline":"test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_baseline","statements":["CREATE TABLE `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 3 DAY)) AS\nWITH swapload_source AS (\nSELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time\n), swapload_now AS (\nSELECT id, ANY_VALUE(key_1) AS key_1, LEFT(SHA256(STRING_AGG(digest, '''' ORDER BY digest)), 16) AS fingerprint, ARRAY_AGG(content) AS contents\nFROM (SELECT SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`))) AS id, swapload_row.`id` AS key_1, TO_HEX(SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`), '','', TO_JSON_STRING(swapload_row.`name`)))) AS digest, swapload_row AS content FROM swapload_source AS swapload_row)\nGROUP BY id)\nSELECT COALESCE(n.key_1, b.key_1) AS key_1, n.fingerprint, IF(n.fingerprint = b.fingerprint, NULL, n.contents) AS changed_rows, CAST(NULL AS STRING) AS totals\nFROM swapload_now AS n FULL JOIN (SELECT *, SHA256(CONCAT(TO_JSON_STRING(key_1))) AS id FROM `test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline`) AS b ON n.id = b.id\nUNION ALL SELECT NULL, NULL, NULL, CONCAT(IFNULL(CAST(COUNT(*) AS STRING), ''0''), '' '', IFNULL(CAST(COUNTIF(`id` IS NULL) AS STRING), ''0''), '' '', IFNULL(CAST(CAST(SUM(CAST(`id` AS BIGNUMERIC)) AS STRING) AS STRING), ''0''), '' '', IFNULL(CAST(COUNTIF(`name` IS NULL) AS STRING), ''0'')) FROM swapload_source AS swapload_row","CREATE TABLE `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_baseline` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 40 DAY)) AS\nSELECT key_1, fingerprint FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NOT NULL"],"totals_sql":"SELECT totals FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` WHERE totals IS NOT NULL","changed_rows":{"project":"test-project","location":"asia-northeast1","sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch`, UNNEST(changed_rows) AS swapload_row","rows_sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch`, UNNEST(changed_rows) AS swapload_row","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000558-d23247","swapload_table":"shops"},"kind":"billed"},"gone_keys":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000558-d23247","swapload_table":"shops"},"kind":"billed"}},"full":{"scratch":"test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch","baseline":"test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_baseline","statements":["CREATE TABLE `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 3 DAY)) AS\nWITH swapload_source AS (\nSELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time\n), swapload_now AS (\nSELECT id, ANY_VALUE(key_1) AS key_1, LEFT(SHA256(STRING_AGG(digest, '''' ORDER BY digest)), 16) AS fingerprint, ARRAY_AGG(content) AS contents\nFROM (SELECT SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`))) AS id, swapload_row.`id` AS key_1, TO_HEX(SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`), '','', TO_JSON_STRING(swapload_row.`name`)))) AS digest, swapload_row AS content FROM swapload_source AS swapload_row)\nGROUP BY id)\nSELECT key_1, fingerprint, contents AS changed_rows, CAST(NULL AS STRING) AS totals FROM swapload_now","CREATE TABLE `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_baseline` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 40 DAY)) AS\nSELECT key_1, fingerprint FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NOT NULL"],"totals_sql":null,"changed_rows":{"project":"test-project","location":"asia-northeast1","sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","rows_sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000558-d23247","swapload_table":"shops"},"kind":"billed"},"gone_keys":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20270101-000558-d23247","swapload_table":"shops"},"kind":"billed"}},"reason":null}}}', '[]', NULL, 0);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000543-497be6', 2, '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', 'gs://staging/second/rows.csv', 0, 1, 0, 1798761943310649, 17, 535807169, 'DONE', 1, 17, 535807169, NULL, 0, 0, 1798761943841, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000540-4c5b13', 0, 'ee58c2716a5944e47325132ffc38dad18be826b57615cdd0f287f89f17237505', 'gs://staging/first/days.csv', 0, 1, 0, 1798761938905153, 26, 4151737491, 'DONE', 1, 26, 4151737491, NULL, 0, 0, 1798761942091, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000552-c6a08f', 0, '27b46a44363ad2c683e915b0d9ddc38ea2e10ecae3a1a70ccb86ed5b10eeae7a', 'gs://staging/swapload/visits/20270101-000552-c6a08f/0/1/shard-000000000000.avro', 0, 1, 0, 1798761953308388, 386, 4228221746, 'DONE', 3, 386, 4228221746, NULL, 0, 0, 1798761953768, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000544-3fb737', 0, '37d52c0b608ed835b5b3ccfebb82cd4275791dd85375cb8063ad02c75fe4e53f', 'gs://staging/prices-b.csv', 0, 1, 0, 1798761944902824, 13, 140424449, 'STOPPED', 0, 0, 0, NULL, 1, 0, 1798761945401, NULL, NULL, 0, 1, 1);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000543-497be6', 3, '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', 'gs://staging/second/rows.csv', 0, 1, 0, 1798761943310649, 17, 535807169, 'DONE', 1, 17, 535807169, NULL, 0, 0, 1798761943868, NULL, '{"rows":1,"sum":435649300035982309,"first":435649300035982309,"last":435649300035982309,"sample":[435649300035982309],"distinct":true,"repeated":0}', NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000540-4c5b13', 1, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798761938902783, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798761942168, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000540-4c5b13', 2, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798761938902783, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798761942170, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000540-4c5b13', 3, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798761938902783, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798761942263, NULL, '{"rows":1,"sum":3528011350953005273,"first":3528011350953005273,"last":3528011350953005273,"sample":[3528011350953005273],"distinct":true,"repeated":0}', NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000544-e0ecfc', 0, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798761938902783, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798761944813, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000543-497be6', 0, 'ed3e4d5baa14faddb4e1585bd0fe2c0f2b250bde5dde7f079d2d9f3b242452c7', 'gs://staging/second/days.csv', 0, 1, 0, 1798761943311210, 27, 2603709880, 'DONE', 1, 27, 2603709880, NULL, 0, 0, 1798761943732, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000543-497be6', 1, '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', 'gs://staging/second/rows.csv', 0, 1, 0, 1798761943310649, 17, 535807169, 'DONE', 1, 17, 535807169, NULL, 0, 0, 1798761943757, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000554-d1a3c2', 0, '9f233c8363434a0ad384a60434ab7d4c684f99bffa76b7ec2beb2386487a2db4', 'gs://staging/codes.csv', 0, 1, 0, 1798761954135663, 30, 3151577750, 'DONE', 1, 30, 3151577750, NULL, 0, 0, 1798761954508, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000544-3fb737', 0, 'bc43c764f07f9b8edc3be3a1685d49fe19b05406a854e45a6ddd08539fa15701', 'gs://staging/prices-a.csv', 0, 1, 0, 1798761944902647, 23, 1698429159, 'DONE', 2, 23, 1698429159, '[{"column":"price","loss":"round","rows":1}]', 0, 0, 1798761945343, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000558-d23247', 0, '29ff466c3427f27eae36608f172236e2eca09e9e50f9dce7dee3081796878d20', 'gs://staging/swapload/shops/20270101-000558-d23247/0/1/shard-000000000000.avro', 0, 1, 0, 1798761959449273, 208, 3272098249, 'DONE', 1, 208, 3272098249, NULL, 0, 0, 1798761959487, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000547-1edc87', 1, '204c00b2baed0627815b8c7c10951df018bbc0e4a63b7282984777ae11a44825', 'gs://staging/swapload/visits/20270101-000547-1edc87/1/1/shard-000000000000.avro', 0, 1, 0, 1798761951681204, 369, 581803506, 'DONE', 2, 369, 581803506, NULL, 0, 0, 1798761951981, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000547-1edc87', 0, '925e185460063e481ad63f22ce47f92a30d11e0942b0c0f57f7894f6dd23927e', 'gs://staging/swapload/visits/20270101-000547-1edc87/0/1/shard-000000000000.avro', 0, 1, 0, 1798761951680095, 369, 1877177994, 'DONE', 2, 369, 1877177994, '[{"column":"price","loss":"round","rows":2}]', 0, 0, 1798761951993, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000552-c6a08f', 2, '591221f6b2a46f5ee45666706e3eac5db5cfa99c8690126571aee7f97006677f', 'gs://staging/swapload/visits/20270101-000552-c6a08f/2/1/shard-000000000000.avro', 0, 1, 0, 1798761953476249, 163, 923591908, 'DONE', 3, 163, 923591908, NULL, 0, 0, 1798761953801, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000552-c6a08f', 1, 'f2061aa13b38e4000d52ed1cbc22d21f1df15527312e1cbcc13750fd33638c79', 'gs://staging/swapload/visits/20270101-000552-c6a08f/1/1/shard-000000000000.avro', 0, 1, 0, 1798761953419311, 369, 2487674295, 'DONE', 2, 369, 2487674295, '[{"column":"price","loss":"round","rows":2}]', 0, 0, 1798761953804, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000557-54b6ad', 0, 'da940d39c5788b47b9c6fe3831d11147c5d46a117ab37680014192d532530491', 'gs://staging/swapload/shops/20270101-000557-54b6ad/0/1/shard-000000000000.avro', 0, 1, 0, 1798761958579707, 207, 3934006791, 'DONE', 1, 207, 3934006791, NULL, 0, 0, 1798761958605, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000554-593f2b', 0, '263a36e9a7b110212485d53dd9444310a31963290992ad7cb8320eddb013b1d1', 'gs://staging/swapload/copy/20270101-000554-593f2b/0/1/shard-000000000000.avro', 0, 1, 0, 1798761955286040, 198, 2919488126, 'DONE', 1, 198, 2919488126, NULL, 0, 0, 1798761955524, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000558-d23247', 1, '136caf046c9ed34e7208ef26df03bf6a7aa3bc3eeb2b47b27ba11d3456d56177', 'gs://staging/swapload/shops/20270101-000558-d23247/1/1/shard-000000000000.avro', 0, 1, 0, 1798761959505959, 133, 4047352107, 'DONE', 0, 133, 4047352107, NULL, 0, 0, 1798761959530, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20270101-000555-50e08d', 0, 'a5813783bac47ce872a613bc7153b3dea10d11f7fe535926b7f3239fee63f36f', 'gs://staging/stock.csv', 0, 1, 0, 1798761955885863, 22, 3485243419, 'DONE', 3, 22, 3485243419, NULL, 0, 0, 1798761956404, NULL, NULL, 1, NULL, NULL);
INSERT INTO recorded_ledger.work_tables VALUES ('c8756af779597eaf393ddeb83ee6c1ccd6404956c0fbce469c83ba362d5b9c72', 'test-project.swapload_work._swapload_20270101_000557_54b6ad_26c7f9e9079f3733_full_baseline', 'public', 'shops');
INSERT INTO recorded_ledger.work_tables VALUES ('1f1f5479f88dbf643fb8f7f3d5d32a20d836a0549e0db9ac4137aa77c39482bd', 'test-project.swapload_work._swapload_20270101_000558_d23247_26c7f9e9079f3733_changes_baseline', 'public', 'shops');
SELECT pg_catalog.setval('public.visit_log_entry_seq', 5, true);
ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.doubled
    ADD CONSTRAINT doubled_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.prices
    ADD CONSTRAINT prices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.stock
    ADD CONSTRAINT stock_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.visit_log
    ADD CONSTRAINT visit_log_pkey PRIMARY KEY (entry);
ALTER TABLE ONLY public.visits
    ADD CONSTRAINT visits_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_import.rates
    ADD CONSTRAINT rates_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_old.codes
    ADD CONSTRAINT codes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_old.doubled
    ADD CONSTRAINT doubled_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public_old.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY recorded_ledger.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (schema_name, table_name, digest, run_id);
ALTER TABLE ONLY recorded_ledger.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (run_id, table_no, build_no);
ALTER TABLE ONLY recorded_ledger.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (job, live_schema, event_digest);
ALTER TABLE ONLY recorded_ledger.generations
    ADD CONSTRAINT generations_pkey PRIMARY KEY (schema_name, table_name);
ALTER TABLE ONLY recorded_ledger.ledger_format
    ADD CONSTRAINT ledger_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY recorded_ledger.rejects
    ADD CONSTRAINT rejects_pkey PRIMARY KEY (run_id, table_no, uri_digest, row_no, cause_no);
ALTER TABLE ONLY recorded_ledger.run_tables
    ADD CONSTRAINT run_tables_pkey PRIMARY KEY (run_id, table_no);
ALTER TABLE ONLY recorded_ledger.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY recorded_ledger.shards
    ADD CONSTRAINT shards_pkey PRIMARY KEY (run_id, table_no, uri_digest, part);
ALTER TABLE ONLY recorded_ledger.work_tables
    ADD CONSTRAINT work_tables_pkey PRIMARY KEY (digest);
CREATE INDEX by_note ON public.orders USING btree (note);
CREATE INDEX by_note ON public_old.orders USING btree (note);
CREATE INDEX builds_to_do ON recorded_ledger.builds USING btree (run_id, done, table_no) WHERE (NOT done);
CREATE INDEX shards_to_load ON recorded_ledger.shards USING btree (run_id, state, table_no, size DESC, uri_digest, part) WHERE ((state)::text <> 'DONE'::text);
ALTER TABLE public_import.prices ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.codes ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.doubled ENABLE ROW LEVEL SECURITY;
CREATE POLICY grantees ON public_old.undo_08c4242b5f585628_707bc73d2fced4d2 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_08c4242b5f585628_707bc73d2fced4d2'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_26c7f9e9079f3733_790680c2b3786bae USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_26c7f9e9079f3733_790680c2b3786bae'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_7dfb4cf67742cb06_fe70d7fb6bc043cb USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_7dfb4cf67742cb06_fe70d7fb6bc043cb'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_98f38f12db221a8c_fe70d7fb6bc043cb USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_98f38f12db221a8c_fe70d7fb6bc043cb'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_a0f489de2961314c_38b430d2fa163670 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_a0f489de2961314c_38b430d2fa163670'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_ab51004e9d71a485_fe70d7fb6bc043cb USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_ab51004e9d71a485_fe70d7fb6bc043cb'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_b944075326e4926e_38b430d2fa163670 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_b944075326e4926e_38b430d2fa163670'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
ALTER TABLE public_old.orders ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_08c4242b5f585628_707bc73d2fced4d2 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_26c7f9e9079f3733_790680c2b3786bae ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_7dfb4cf67742cb06_fe70d7fb6bc043cb ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_98f38f12db221a8c_fe70d7fb6bc043cb ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_a0f489de2961314c_38b430d2fa163670 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_ab51004e9d71a485_fe70d7fb6bc043cb ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_b944075326e4926e_38b430d2fa163670 ENABLE ROW LEVEL SECURITY;
ALTER TABLE recorded_ledger.batches ENABLE ROW LEVEL SECURITY;
ALTER TABLE recorded_ledger.generations ENABLE ROW LEVEL SECURITY;
CREATE POLICY grantees ON recorded_ledger.batches USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.batches'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON recorded_ledger.generations USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.generations'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON recorded_ledger.rejects USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.rejects'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON recorded_ledger.run_tables USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.run_tables'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON recorded_ledger.runs USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.runs'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON recorded_ledger.shards USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.shards'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON recorded_ledger.work_tables USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('recorded_ledger.work_tables'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
ALTER TABLE recorded_ledger.rejects ENABLE ROW LEVEL SECURITY;
ALTER TABLE recorded_ledger.run_tables ENABLE ROW LEVEL SECURITY;
ALTER TABLE recorded_ledger.runs ENABLE ROW LEVEL SECURITY;
ALTER TABLE recorded_ledger.shards ENABLE ROW LEVEL SECURITY;
ALTER TABLE recorded_ledger.work_tables ENABLE ROW LEVEL SECURITY;
CREATE POLICY writers ON recorded_ledger.rejects AS RESTRICTIVE USING ((written_by IN ( SELECT pg_roles.rolname
   FROM pg_roles
  WHERE pg_has_role(pg_roles.oid, 'USAGE'::text))));
