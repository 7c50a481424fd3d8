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
CREATE TABLE public_old.undo_08c4242b5f585628_1cfe80446734cc60 (
    id bigint,
    n integer,
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_26c7f9e9079f3733_91a52949f354a2e7 (
    id bigint,
    name character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_7dfb4cf67742cb06_2b6094b9dda60449 (
    id bigint,
    note character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_98f38f12db221a8c_2b6094b9dda60449 (
    id bigint,
    note character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 (
    entry integer,
    id bigint,
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_ab51004e9d71a485_2b6094b9dda60449 (
    day date,
    note character varying(20),
    swapload_added boolean,
    swapload_updated_to bytea,
    swapload_added_as bytea
);
CREATE TABLE public_old.undo_b944075326e4926e_5e2bd269a84f56a7 (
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
INSERT INTO public_old.undo_08c4242b5f585628_1cfe80446734cc60 VALUES (1, 10, false, '\x1f52052bc2d7948835d159bc3e2e692efbf4b6afe05a13b34365add8a5c7f8cb', NULL);
INSERT INTO public_old.undo_08c4242b5f585628_1cfe80446734cc60 VALUES (4, NULL, true, NULL, '\x7b3425b65d9c37f5b05ce61c45bbf19c22bb02bcc1b1c4eef549bac05e57072c');
INSERT INTO public_old.undo_08c4242b5f585628_1cfe80446734cc60 VALUES (3, 30, false, NULL, NULL);
INSERT INTO public_old.undo_26c7f9e9079f3733_91a52949f354a2e7 VALUES (1, 'first', false, '\xa585cb6fbd27282066eacdb94f84104dd999817e82d066054323f1f986223242', NULL);
INSERT INTO public_old.undo_7dfb4cf67742cb06_2b6094b9dda60449 VALUES (1, 'first', false, '\xa585cb6fbd27282066eacdb94f84104dd999817e82d066054323f1f986223242', NULL);
INSERT INTO public_old.undo_98f38f12db221a8c_2b6094b9dda60449 VALUES (1, 'second', true, NULL, NULL);
INSERT INTO public_old.undo_98f38f12db221a8c_2b6094b9dda60449 VALUES (NULL, NULL, NULL, NULL, '\xa585cb6fbd27282066eacdb94f84104dd999817e82d066054323f1f986223242');
INSERT INTO public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 VALUES (NULL, 1, true, NULL, NULL);
INSERT INTO public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 VALUES (NULL, 5, true, NULL, NULL);
INSERT INTO public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 VALUES (NULL, 9, true, NULL, NULL);
INSERT INTO public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 VALUES (NULL, NULL, NULL, NULL, '\x523743119dbfdfaa65f5f982c797b68aab0cd477f0cb0ea8957ebc7eee94d060');
INSERT INTO public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 VALUES (NULL, NULL, NULL, NULL, '\x7a1d86b3502a84e8e2aef297e39f5e2393cef709e9391356e84c6862e2de75f4');
INSERT INTO public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 VALUES (NULL, NULL, NULL, NULL, '\xbd3ae8c745b574583202b486648ac471a49d3df5be37b47b1d2d0233b64ccf41');
INSERT INTO public_old.undo_ab51004e9d71a485_2b6094b9dda60449 VALUES ('2024-03-01', 'first', false, NULL, NULL);
INSERT INTO public_old.undo_ab51004e9d71a485_2b6094b9dda60449 VALUES (NULL, NULL, NULL, NULL, '\xa9364980ee0b769b7d10935caba4689a240e52d48b892cce849d307b7e68f474');
INSERT INTO public_old.undo_b944075326e4926e_5e2bd269a84f56a7 VALUES (9, NULL, NULL, NULL, true, NULL, '\xe1a5819df0837f959834f7b5da50af4aa63e5f96b7acadae675dd4c2c2c4279d');
INSERT INTO recorded_ledger.batches VALUES ('public', 'logs', '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', '20261231-230719-a8787c', 1798758437524450, 16, 3281341237, 'gs://staging/first/rows.csv', '{"rows":1,"sum":3528011350953005273,"first":3528011350953005273,"last":3528011350953005273,"sample":[3528011350953005273],"distinct":true,"repeated":0}');
INSERT INTO recorded_ledger.batches VALUES ('public', 'logs', '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', '20261231-230722-5582fc', 1798758442779456, 17, 535807169, 'gs://staging/second/rows.csv', '{"rows":1,"sum":435649300035982309,"first":435649300035982309,"last":435649300035982309,"sample":[435649300035982309],"distinct":true,"repeated":0}');
INSERT INTO recorded_ledger.batches VALUES ('public', 'visit_log', '67f33a2fc63c5ab9af0f60a987133fbd15fe82d657d6ffa8d4726f4a8c705547', '20261231-230727-ede2c4', 0, 0, 0, NULL, NULL);
INSERT INTO recorded_ledger.batches VALUES ('public', 'visit_log', 'e233d5f6c79daf6d39af39d6d2213a6837d69b4bc6a52f351d0ebcf62849d35f', '20261231-230733-8ffcd8', 0, 0, 0, NULL, NULL);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230739-dfab75', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 2, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230739-dfab75', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 3, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 1, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230719-a8787c', 2, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230739-dfab75', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 2, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 1, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 3, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230722-5582fc', 2, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230724-167147', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230724-167147', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230727-ede2c4', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230727-ede2c4', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230727-ede2c4', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230727-ede2c4', 0, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230733-8ffcd8', 1, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230733-8ffcd8', 1, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230733-8ffcd8', 1, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230733-8ffcd8', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230733-8ffcd8', 2, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230733-8ffcd8', 2, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230735-924e74', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230735-924e74', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230736-7c6791', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230736-7c6791', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230736-7c6791', 0, 2, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230737-a3a2ee', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230737-a3a2ee', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230738-b18bf5', 0, 0, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230738-b18bf5', 0, 1, true, 1);
INSERT INTO recorded_ledger.builds VALUES ('20261231-230739-dfab75', 0, 0, true, 1);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_a0f489de2961314c_5e2bd269a84f56a7', 'OLD', '20261231-230733-8ffcd8', 1798758453132, 2, NULL, 1798758453132, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'visit_log', 'LIVE', '20261231-230733-8ffcd8', 1798758455462, 3, NULL, 1798758455462, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_ab51004e9d71a485_2b6094b9dda60449', 'OLD', '20261231-230722-5582fc', 1798758442166, 1, NULL, 1798758442166, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'days', 'LIVE', '20261231-230722-5582fc', 1798758443844, 1, NULL, 1798758443844, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_7dfb4cf67742cb06_2b6094b9dda60449', 'OLD', '20261231-230722-5582fc', 1798758442200, 1, NULL, 1798758442200, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'users', 'LIVE', '20261231-230722-5582fc', 1798758443847, 1, NULL, 1798758443847, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_98f38f12db221a8c_2b6094b9dda60449', 'OLD', '20261231-230722-5582fc', 1798758442213, 1, NULL, 1798758442213, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'logs', 'LIVE', '20261231-230722-5582fc', 1798758443851, 1, NULL, 1798758443851, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'orders', 'OLD', '20261231-230722-5582fc', 1798758442401, 1, NULL, 1798758442401, '16511', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'orders', 'LIVE', '20261231-230722-5582fc', 1798758443960, 1, NULL, 1798758443960, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_import', 'rates', 'IMPORT', '20261231-230724-167147', 1798758444297, NULL, NULL, 1798758444297, '16575', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_import', 'prices', 'IMPORT', '20261231-230724-ef8f16', 1798758444808, NULL, NULL, 1798758444808, '16582', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_b944075326e4926e_5e2bd269a84f56a7', 'OLD', '20261231-230733-8ffcd8', 1798758453113, 2, NULL, 1798758453113, NULL, '{"origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","value":"2024-03-01T05:00"}', NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'visits', 'LIVE', '20261231-230733-8ffcd8', 1798758455468, 2, NULL, 1798758455468, NULL, '{"origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","value":"2024-03-01T09:00"}', NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_26c7f9e9079f3733_91a52949f354a2e7', 'OLD', '20261231-230739-dfab75', 1798758459662, 1, NULL, 1798758459662, NULL, NULL, '{"name":"test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline","version":"1798758459397 1798758459397 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"308414693","aggregates":["0","1","0"]}}');
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'codes', 'OLD', '20261231-230735-924e74', 1798758456163, NULL, NULL, 1798758456163, '16647', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'codes', 'LIVE', '20261231-230735-924e74', 1798758456163, 1, '994cf007ffaf5ba3867e24b12e61fc4d24d6df0130beb34ef14973345cb7a761', 1798758456163, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'shops', 'LIVE', '20261231-230739-dfab75', 1798758460954, 1, NULL, 1798758460954, NULL, NULL, '{"name":"test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_baseline","version":"1798758460593 1798758460593 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"-486356315","aggregates":["0","1","0"]}}');
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'doubled', 'OLD', '20261231-230736-7c6791', 1798758457034, NULL, NULL, 1798758457034, '16657', NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'doubled', 'LIVE', '20261231-230736-7c6791', 1798758457034, 1, NULL, 1798758457034, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public_old', 'undo_08c4242b5f585628_1cfe80446734cc60', 'OLD', '20261231-230737-a3a2ee', 1798758457725, NULL, NULL, 1798758457725, NULL, NULL, NULL);
INSERT INTO recorded_ledger.generations VALUES ('public', 'stock', 'LIVE', '20261231-230737-a3a2ee', 1798758457725, 2, NULL, 1798758457725, NULL, NULL, NULL);
INSERT INTO recorded_ledger.ledger_format VALUES (2);
INSERT INTO recorded_ledger.rejects VALUES ('20261231-230724-ef8f16', 0, '37d52c0b608ed835b5b3ccfebb82cd4275791dd85375cb8063ad02c75fe4e53f', 1, 0, 0, true, 'VALUE_REJECTED', 'price', 'column "price" (numeric(5,1)) cannot take a value that is not a number such as -1234.5.', 'column "price" (numeric(5,1)) cannot take a value that is not a number such as -1234.5. It is on line 2.', NULL, 1, 'recorded');
INSERT INTO recorded_ledger.rejects VALUES ('20261231-230737-a3a2ee', 0, 'a5813783bac47ce872a613bc7153b3dea10d11f7fe535926b7f3239fee63f36f', 2, 0, 0, false, 'VALUE_REJECTED', 'n', 'column "n" (integer) cannot take a value that is not a number such as -1234.5.', 'column "n" (integer) cannot take a value that is not a number such as -1234.5. It is on line 3.', '"{\"id\":\"2\",\"n\":\"many\"}"', 1, 'recorded');
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230738-b18bf5', 0, 'VERIFIED', 0, 0, 1, 1, 1, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, 1798758459255, 1798758459500, 1798758459542, 1798758459583, NULL, NULL, '{"kind":"FULL","reason":"no publish has left it a baseline","found":{"version":"1798758459397 1798758459397 1","keys":1,"totals":[]},"next":{"name":"test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline","version":"1798758459397 1798758459397 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"308414693","aggregates":["0","1","0"]}}}');
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230739-dfab75', 1, 'VERIFIED', 0, 0, 1, 1, 0, false, false, NULL, NULL, 1798758460752, 1798758460820, 1798758460865, 1798758460902, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230739-dfab75', 0, 'VERIFIED', 0, 0, 1, 1, 1, false, false, '{"inserted":0,"updated":1,"deleted":0}', 1, 1798758460418, 1798758460725, 1798758460838, 1798758460894, NULL, NULL, '{"kind":"CHANGES","reason":null,"found":{"version":"1798758460593 1798758460593 1","keys":1,"totals":["1","0","1.000000000000","0"]},"next":{"name":"test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_baseline","version":"1798758460593 1798758460593 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"-486356315","aggregates":["0","1","0"]}}}');
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230719-a8787c', 1, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798758441227, 1798758441597, 1798758441783, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230733-8ffcd8', 2, 'VERIFIED', 0, 0, 1, 1, 3, false, false, NULL, NULL, 1798758454966, 1798758455193, 1798758455321, 1798758455348, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230733-8ffcd8', 0, 'VERIFIED', 0, 0, 1, 1, 3, false, false, '{"inserted":3,"updated":0,"deleted":0}', 2, 1798758454376, 1798758455117, 1798758455313, 1798758455341, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230719-a8787c', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, NULL, 1798758441119, 1798758441558, 1798758441773, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230719-a8787c', 2, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, NULL, 1798758441308, 1798758441630, 1798758441785, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230719-a8787c', 3, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', NULL, NULL, 1798758441392, 1798758441685, 1798758441790, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230733-8ffcd8', 1, 'VERIFIED', 0, 0, 1, 1, 2, false, false, '{"inserted":1,"updated":0,"deleted":0}', 2, 1798758454705, 1798758455142, 1798758455169, 1798758455288, '{"rows":2,"losses":[]}', NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230735-924e74', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798758455900, 1798758455983, 1798758456018, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230722-5582fc', 1, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, 1, NULL, 1798758443355, 1798758443553, 1798758443690, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230736-7c6791', 0, 'VERIFIED', 0, 0, 1, 1, 1, false, false, NULL, NULL, 1798758456458, 1798758456768, 1798758456829, 1798758456891, '{"rows":1,"losses":[]}', NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230722-5582fc', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":1}', 1, NULL, 1798758443323, 1798758443510, 1798758443655, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230722-5582fc', 2, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":0,"updated":1,"deleted":0}', 1, NULL, 1798758443385, 1798758443589, 1798758443693, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230722-5582fc', 3, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":0,"deleted":0}', 1, NULL, 1798758443407, 1798758443629, 1798758443695, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230724-167147', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798758444322, 1798758444417, 1798758444463, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230724-ef8f16', 0, 'LOADING', 0, 0, 1, NULL, NULL, false, false, NULL, NULL, NULL, 1798758444825, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230737-a3a2ee', 0, 'VERIFIED', 0, 0, 1, NULL, NULL, false, false, '{"inserted":1,"updated":1,"deleted":1}', NULL, NULL, 1798758457467, 1798758457620, 1798758457655, NULL, 'f9f239d0aecc2dd034ddea024936cc409767964fde6085a65884d60d2da116ea', NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230727-ede2c4', 0, 'VERIFIED', 0, 0, 1, 1, 2, false, false, '{"inserted":2,"updated":0,"deleted":0}', NULL, 1798758452262, 1798758452825, 1798758452937, 1798758452989, '{"rows":2,"losses":[]}', NULL, NULL);
INSERT INTO recorded_ledger.run_tables VALUES ('20261231-230727-ede2c4', 1, 'VERIFIED', 0, 0, 1, 1, 2, false, false, '{"inserted":2,"updated":0,"deleted":0}', NULL, 1798758452477, 1798758452845, 1798758452923, 1798758452953, NULL, NULL, NULL);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230722-5582fc', 'mart', 'public', '2eaf7274da4e867771c28c3f0fc8da5d2a589c898e5aceed75dfc13fa0c0b266', NULL, 'PUBLISHED', true, false, false, 1798758443282, 1798758443960, 1798758443960, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":false},"parameters":{"run_time":"2026-12-31T23:07:22.832990Z","run_date":"2024-03-01","params":{"batch":"second"},"backfill":null},"staged":null,"tables":[{"definition":{"name":"days","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"days\" (day date, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"days\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"days\""]},"export":null,"source_columns":[],"files":["gs://staging/second/days.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"WINDOW","edit":{"loaded":["day","note"],"stored":{"day":"date","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_ab51004e9d71a485_2b6094b9dda60449"},"window":{"column":"day","days":{"from":"2024-03-01","to":"2024-03-01"},"from":"2024-03-01","end":"2024-03-02","where":null},"since":null,"batch":null},"coverage":{"loaded":["day","note"],"unseen":[]}},{"definition":{"name":"orders","exists":true,"fingerprint":"f7299c38b1ee9778c4c954862baf609a7cfde26a2ff77130aaa6271d031f9bcb","create":["CREATE TABLE public_import.orders (LIKE public.orders INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.orders ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX orders_pkey ON public_import.orders USING btree (id)","CREATE INDEX by_note ON public_import.orders USING btree (note)"],"finish":["ALTER TABLE ONLY public_import.orders ADD CONSTRAINT orders_pkey PRIMARY KEY USING INDEX orders_pkey","ANALYZE public_import.orders"]},"export":null,"source_columns":[],"files":["gs://staging/second/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"users","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"users\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"users\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"users_merge_key\" ON \"public_import\".\"users\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"users\""]},"export":null,"source_columns":[],"files":["gs://staging/second/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"MERGE","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":["id"],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_7dfb4cf67742cb06_2b6094b9dda60449"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"logs","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"logs\" (id bigint, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"logs\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"logs\""]},"export":null,"source_columns":[],"files":["gs://staging/second/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_98f38f12db221a8c_2b6094b9dda60449"},"window":null,"since":null,"batch":null},"file_rules":{"moving_path":true,"repeated_rows":"FAIL"},"coverage":{"loaded":["id","note"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230719-a8787c', 'mart', 'public', '442a694b95baa5cc436f3b38f17923efb243cdeae153a5e81a8a105e68eb672f', NULL, 'PUBLISHED', true, false, false, 1798758440952, 1798758442400, 1798758442400, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":false},"parameters":{"run_time":"2026-12-31T23:07:19.318721Z","run_date":"2024-03-01","params":{"batch":"first"},"backfill":null},"staged":null,"tables":[{"definition":{"name":"days","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"days\" (day date, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"days\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"days\""]},"export":null,"source_columns":[],"files":["gs://staging/first/days.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"WINDOW","edit":{"loaded":["day","note"],"stored":{"day":"date","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_ab51004e9d71a485_76b020d6825b244a"},"window":{"column":"day","days":{"from":"2024-03-01","to":"2024-03-01"},"from":"2024-03-01","end":"2024-03-02","where":null},"since":null,"batch":null},"coverage":{"loaded":["day","note"],"unseen":[]}},{"definition":{"name":"orders","exists":true,"fingerprint":"f7299c38b1ee9778c4c954862baf609a7cfde26a2ff77130aaa6271d031f9bcb","create":["CREATE TABLE public_import.orders (LIKE public.orders INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.orders ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX orders_pkey ON public_import.orders USING btree (id)","CREATE INDEX by_note ON public_import.orders USING btree (note)"],"finish":["ALTER TABLE ONLY public_import.orders ADD CONSTRAINT orders_pkey PRIMARY KEY USING INDEX orders_pkey","ANALYZE public_import.orders"]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"users","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"users\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"users\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"users_merge_key\" ON \"public_import\".\"users\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"users\""]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"MERGE","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":["id"],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_7dfb4cf67742cb06_76b020d6825b244a"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}},{"definition":{"name":"logs","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"logs\" (id bigint, note character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"logs\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"logs\""]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id","note"],"stored":{"id":"bigint","note":"character varying(20)"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_98f38f12db221a8c_76b020d6825b244a"},"window":null,"since":null,"batch":null},"file_rules":{"moving_path":true,"repeated_rows":"FAIL"},"coverage":{"loaded":["id","note"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230724-167147', 'held', 'public', '120fe367cba3adf0e07269c166077900901f06b352e385847630dc4d8485c1b1', NULL, 'HELD', false, true, false, 1798758444288, 1798758444470, 1798758444470, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:24.060463Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"rates","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"rates\" (\"id\" text NOT NULL, \"note\" text)"],"indexes":["CREATE UNIQUE INDEX \"rates_pkey\" ON \"public_import\".\"rates\" (\"id\")"],"finish":["ALTER TABLE \"public_import\".\"rates\" ADD PRIMARY KEY USING INDEX \"rates_pkey\"","ANALYZE \"public_import\".\"rates\""]},"export":null,"source_columns":[],"files":["gs://staging/first/rows.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '["Table rates gets text columns where its files give no type: id, note. For other types, create the columns first."]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230724-ef8f16', 'failed', 'public', 'd5c2ae4242302bcac61b782b385d9327c4a22ac20fd54f58d603a868516e9c95', NULL, 'FAILED', false, false, false, 1798758444801, 1798758444830, 1798758445029, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":1,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:24.545637Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"prices","exists":true,"fingerprint":"9327aa35d1c0cabc2f08015be151f44d813064f0f99509a230873609332bbf92","create":["CREATE TABLE public_import.prices (LIKE public.prices INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.prices ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX prices_pkey ON public_import.prices USING btree (id)"],"finish":["ALTER TABLE ONLY public_import.prices ADD CONSTRAINT prices_pkey PRIMARY KEY USING INDEX prices_pkey","ANALYZE public_import.prices"]},"export":null,"source_columns":[],"files":["gs://staging/prices-*.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","price"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', '{"code":"VALUE_REJECTED","message":"Table prices: 1 row is bad.\n  shard gs://staging/prices-b.csv\n    row 1: column \"price\" (numeric(5,1)) cannot take a value that is not a number such as -1234.5. It is on line 2.\nTo publish without bad rows, set max_rejects.","tables":["prices"]}', 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230735-924e74', 'codes', 'public', 'dc64273481a47fa95e5403c84ba5feb677d4151a15f317252d2b1d902cc93d05', NULL, 'PUBLISHED', true, false, false, 1798758455876, 1798758456163, 1798758456163, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:35.646438Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"codes","exists":true,"fingerprint":"1a22220184eb3786f144acda39527f99690465ca100cbad840498fa4f5a392b9","create":["CREATE TABLE public_import.codes (LIKE public.codes INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.codes ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX codes_pkey ON public_import.codes USING btree (id)"],"finish":["ALTER TABLE ONLY public_import.codes ADD CONSTRAINT codes_pkey PRIMARY KEY USING INDEX codes_pkey","ANALYZE public_import.codes"]},"export":null,"source_columns":[],"files":["gs://staging/codes.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":";","null_text":"NA","encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"Remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"day","from":null,"skip":false,"format":"%d/%m/%Y","timezone":null,"allow":[],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":1,"max_shrink":10,"expected_rows":null,"assertions":{},"content":false},"version":"74cbef9198b4352a4a8b3618692f3a487c657df0b88bd68101efa868583e1d11","fill":null,"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","note","day"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230733-8ffcd8', 'visits', 'public', 'f6b6fcf65a510c5f037574c72f4e95e905da556c399abfa26e3ea130417cc835', NULL, 'PUBLISHED', true, false, false, 1798758454188, 1798758455483, 1798758455483, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:33.288805Z","run_date":"2024-03-02","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/visits/20261231-230733-8ffcd8/","snapshot":"2026-12-31T23:07:33.557Z"},"tables":[{"definition":{"name":"visit_log","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visit_log\" (id bigint)","ALTER TABLE \"public_import\".\"visit_log\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"visit_log\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20261231-230733-8ffcd8","swapload_table":"visit_log"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"IGNORE","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id"],"stored":{"entry":"integer","id":"bigint"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_a0f489de2961314c_5e2bd269a84f56a7"},"window":null,"since":null,"batch":"e233d5f6c79daf6d39af39d6d2213a6837d69b4bc6a52f351d0ebcf62849d35f"},"coverage":{"loaded":["id"],"unseen":[]}},{"definition":{"name":"visits","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visits\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"visits\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"visits_merge_key\" ON \"public_import\".\"visits\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"visits\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time WHERE `modified` >= @swapload_since OR `modified` IS NULL","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time WHERE `modified` >= @swapload_since OR `modified` IS NULL","bounds":{"swapload_since":{"type":"TIMESTAMP","value":"2024-03-01 04:00:00.000000+00:00"}},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20261231-230733-8ffcd8","swapload_table":"visits"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":{"incoming":{"name":"incoming_b944075326e4926e","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"incoming_b944075326e4926e\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"incoming_b944075326e4926e\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"incoming_b944075326e4926e_merge_key\" ON \"public_import\".\"incoming_b944075326e4926e\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"incoming_b944075326e4926e\""]},"columns":["id","note","price","modified"],"transform":null,"key":["id"],"latest_by":"modified","instants":[]},"change":{"mode":"MERGE","edit":{"loaded":["id","note","price","modified"],"stored":{"id":"bigint","note":"character varying(20)","price":"numeric(5,1)","modified":"timestamp(6) without time zone"},"key":["id"],"delete_missing":true,"newer_by":"modified","keys_table":"keys_b944075326e4926e","undo_table":"undo_b944075326e4926e_5e2bd269a84f56a7"},"window":null,"since":{"column":"modified","origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","previous":{"origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","value":"2024-03-01T05:00"},"limit":"2026-12-31T23:07:33.451"},"batch":null},"coverage":{"loaded":["id","note","price","modified"],"unseen":[]}},{"definition":{"name":"keys_b944075326e4926e","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"keys_b944075326e4926e\" (id bigint NOT NULL)","ALTER TABLE \"public_import\".\"keys_b944075326e4926e\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"keys_b944075326e4926e_merge_key\" ON \"public_import\".\"keys_b944075326e4926e\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"keys_b944075326e4926e\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20261231-230733-8ffcd8","swapload_table":"visits"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":null}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230727-ede2c4', 'visits', 'public', 'bfc4028e4ccd190b69c7ace9a98c49f74edf6c6aa620b6d7dd869ce15ba13720', NULL, 'PUBLISHED', true, false, false, 1798758452195, 1798758453144, 1798758453144, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:27.974647Z","run_date":"2024-03-01","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/visits/20261231-230727-ede2c4/","snapshot":"2026-12-31T23:07:31.864Z"},"tables":[{"definition":{"name":"visits","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visits\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"visits\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"visits_merge_key\" ON \"public_import\".\"visits\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"visits\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20261231-230727-ede2c4","swapload_table":"visits"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[{"name":"note","from":"remark","skip":false,"format":null,"timezone":null,"allow":[],"inherited":false},{"name":"price","from":null,"skip":false,"format":null,"timezone":null,"allow":["round"],"inherited":false}],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":{"incoming":{"name":"incoming_b944075326e4926e","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"incoming_b944075326e4926e\" (id bigint NOT NULL, note character varying(20) COLLATE pg_catalog.\"default\", price numeric(5,1), modified timestamp(6) without time zone)","ALTER TABLE \"public_import\".\"incoming_b944075326e4926e\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"incoming_b944075326e4926e_merge_key\" ON \"public_import\".\"incoming_b944075326e4926e\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"incoming_b944075326e4926e\""]},"columns":["id","note","price","modified"],"transform":null,"key":["id"],"latest_by":"modified","instants":[]},"change":{"mode":"MERGE","edit":{"loaded":["id","note","price","modified"],"stored":{"id":"bigint","note":"character varying(20)","price":"numeric(5,1)","modified":"timestamp(6) without time zone"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_b944075326e4926e_57502cd558c2965f"},"window":null,"since":{"column":"modified","origin":"ecf682e05a2ab65433d4ff5e42360300d9673f711d77f37f91d57ed3439c2303","previous":null,"limit":"2026-12-31T23:07:31.585"},"batch":null},"coverage":{"loaded":["id","note","price","modified"],"unseen":[]}},{"definition":{"name":"visit_log","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"visit_log\" (id bigint)","ALTER TABLE \"public_import\".\"visit_log\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"visit_log\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `remark`, `price`, `modified` FROM `test-project.mart.visits` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"visits","swapload_run":"20261231-230727-ede2c4","swapload_table":"visit_log"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"remark","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true},{"name":"price","type":{"kind":"FLOAT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"modified","type":{"kind":"TIMESTAMP","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"IGNORE","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"APPEND","edit":{"loaded":["id"],"stored":{"entry":"integer","id":"bigint"},"key":[],"delete_missing":false,"newer_by":null,"keys_table":null,"undo_table":"undo_a0f489de2961314c_57502cd558c2965f"},"window":null,"since":null,"batch":"67f33a2fc63c5ab9af0f60a987133fbd15fe82d657d6ffa8d4726f4a8c705547"},"coverage":{"loaded":["id"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230736-7c6791', 'copy', 'public', '9c1e029956d9d6a3122a206026789530ca7a7a4ff0b8dcd007e3e6c63a1c3622', NULL, 'PUBLISHED', true, false, false, 1798758456411, 1798758457033, 1798758457033, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:36.223383Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/copy/20261231-230736-7c6791/","snapshot":"2026-12-31T23:07:36.297Z"},"tables":[{"definition":{"name":"doubled","exists":true,"fingerprint":"a7c3b0049fdc8563d8f160b7c760bd28f3b486f237ac50c76d05b12a01fd60ca","create":["CREATE TABLE public_import.doubled (LIKE public.doubled INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY EXCLUDING STATISTICS)","ALTER TABLE public_import.doubled ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX doubled_pkey ON public_import.doubled USING btree (id)"],"finish":["ALTER TABLE ONLY public_import.doubled ADD CONSTRAINT doubled_pkey PRIMARY KEY USING INDEX doubled_pkey","ANALYZE public_import.doubled"]},"export":{"table":"\"public\".\"orders\"","from":"\"public\".\"orders\" q","condition":"1 = 1","bounds":{},"columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":false,"declared_type":"bigint"},{"name":"note","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true,"declared_type":"character varying(20)"}],"expressions":["\"id\"","\"note\""],"split":{"column":"id","parts":2},"kind":"cursor"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":false,"declared_type":"bigint"},{"name":"note","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true,"declared_type":"character varying(20)"}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":{"incoming":{"name":"incoming_c43fb05de4d8a9a0","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"incoming_c43fb05de4d8a9a0\" (\"id\" bigint NOT NULL, \"note\" text)","ALTER TABLE \"public_import\".\"incoming_c43fb05de4d8a9a0\" ENABLE ROW LEVEL SECURITY"],"indexes":[],"finish":["ANALYZE \"public_import\".\"incoming_c43fb05de4d8a9a0\""]},"columns":["id"],"transform":{"sql":"SELECT id * 2 AS id FROM incoming","changes_rows":false},"key":[],"latest_by":null,"instants":[]},"change":{"mode":"REPLACE","edit":null,"window":null,"since":null,"batch":null},"coverage":{"loaded":["id"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230737-a3a2ee', 'stock', 'public', '487cac0e36f824d1ecdae94668118f1d5044c796be7a5d2ebab4fd33bdfcc03d', NULL, 'PUBLISHED', true, false, false, 1798758457372, 1798758457741, 1798758457741, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true,"after_publish":["INSERT INTO refreshes VALUES (1)"]},"parameters":{"run_time":"2026-12-31T23:07:37.102308Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":null,"tables":[{"definition":{"name":"stock","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"stock\" (id bigint NOT NULL, n integer)","ALTER TABLE \"public_import\".\"stock\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"stock_merge_key\" ON \"public_import\".\"stock\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"stock\""]},"export":null,"source_columns":[],"files":["gs://staging/stock.csv"],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false,"max_rejects":"1"},"version":null,"fill":null,"change":{"mode":"SYNC","edit":{"loaded":["id","n"],"stored":{"id":"bigint","n":"integer"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_08c4242b5f585628_1cfe80446734cc60"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","n"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null}', '["Table stock is published without 1 rejected row. `swapload rejects` lists them."]', '{"code":"AFTER_PUBLISH_FAILED","message":"The tables are live, but statement 1 of 1 of after_publish failed: relation \"refreshes\" does not exist (SQLSTATE 42P01)"}', 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230738-b18bf5', 'shops', 'public', 'd7a477ea7613c0c7ddce83cabb5d967c97f70e0effbd5adbdbcb739a469d1ae2', NULL, 'PUBLISHED', true, false, false, 1798758459196, 1798758459673, 1798758459673, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:38.354661Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/shops/20261231-230738-b18bf5/","snapshot":"2026-12-31T23:07:38.437Z"},"tables":[{"definition":{"name":"shops","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"shops\" (id bigint NOT NULL, name character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"shops\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"shops_merge_key\" ON \"public_import\".\"shops\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"shops\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230738-b18bf5","swapload_table":"shops"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"name","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"SYNC","edit":{"loaded":["id","name"],"stored":{"id":"bigint","name":"character varying(20)"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_26c7f9e9079f3733_0d4f1ec80dc06dbb"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","name"],"unseen":[]}}],"unchanged":[],"assertions":{},"undoes":null,"baselines":{"shops":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","previous":null,"changes":null,"full":{"scratch":"test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch","baseline":"test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline","statements":["CREATE TABLE `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 3 DAY)) AS\nWITH swapload_source AS (\nSELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time\n), swapload_now AS (\nSELECT id, ANY_VALUE(key_1) AS key_1, LEFT(SHA256(STRING_AGG(digest, '''' ORDER BY digest)), 16) AS fingerprint, ARRAY_AGG(content) AS contents\nFROM (SELECT SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`))) AS id, swapload_row.`id` AS key_1, TO_HEX(SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`), '','', TO_JSON_STRING(swapload_row.`name`)))) AS digest, swapload_row AS content FROM swapload_source AS swapload_row)\nGROUP BY id)\nSELECT key_1, fingerprint, contents AS changed_rows, CAST(NULL AS STRING) AS totals FROM swapload_now","CREATE TABLE `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 40 DAY)) AS\nSELECT key_1, fingerprint FROM `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NOT NULL"],"totals_sql":null,"changed_rows":{"project":"test-project","location":"asia-northeast1","sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","rows_sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230738-b18bf5","swapload_table":"shops"},"kind":"billed"},"gone_keys":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230738-b18bf5","swapload_table":"shops"},"kind":"billed"}},"reason":"no publish has left it a baseline"}}}', '[]', NULL, 0);
INSERT INTO recorded_ledger.runs VALUES ('20261231-230739-dfab75', 'shops', 'public', 'd7a477ea7613c0c7ddce83cabb5d967c97f70e0effbd5adbdbcb739a469d1ae2', NULL, 'PUBLISHED', true, false, false, 1798758460391, 1798758460968, 1798758460968, 1798758436493, 1, 0, 0, NULL, '{"schemas":{"live":"public","importing":"public_import","old":"public_old","ledger":"recorded_ledger"},"workers":4,"pace":{"max_rate":null,"max_replica_lag":null},"publish":{"lock_budget":"PT0.5S","timeout":"PT10M","wait_for_snapshots":true,"keep_old":true,"atomic":true},"parameters":{"run_time":"2026-12-31T23:07:39.799270Z","run_date":"2026-12-31","params":{},"backfill":null},"staged":{"folder":"gs://staging/swapload/shops/20261231-230739-dfab75/","snapshot":"2026-12-31T23:07:39.876Z"},"tables":[{"definition":{"name":"shops","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"shops\" (id bigint NOT NULL, name character varying(20) COLLATE pg_catalog.\"default\")","ALTER TABLE \"public_import\".\"shops\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE UNIQUE INDEX \"shops_merge_key\" ON \"public_import\".\"shops\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"shops\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","rows_sql":"SELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230739-dfab75","swapload_table":"shops"},"generated":true,"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true},{"name":"name","type":{"kind":"STRING","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":{"mode":"SYNC","edit":{"loaded":["id","name"],"stored":{"id":"bigint","name":"character varying(20)"},"key":["id"],"delete_missing":true,"newer_by":null,"keys_table":null,"undo_table":"undo_26c7f9e9079f3733_91a52949f354a2e7"},"window":null,"since":null,"batch":null},"coverage":{"loaded":["id","name"],"unseen":[]}},{"definition":{"name":"gone_26c7f9e9079f3733","exists":false,"fingerprint":"absent","create":["CREATE TABLE \"public_import\".\"gone_26c7f9e9079f3733\" (id bigint NOT NULL)","ALTER TABLE \"public_import\".\"gone_26c7f9e9079f3733\" ENABLE ROW LEVEL SECURITY"],"indexes":["CREATE INDEX \"gone_26c7f9e9079f3733_merge_key\" ON \"public_import\".\"gone_26c7f9e9079f3733\" (\"id\")"],"finish":["ANALYZE \"public_import\".\"gone_26c7f9e9079f3733\""]},"export":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230739-dfab75","swapload_table":"shops"},"kind":"billed"},"source_columns":[{"name":"id","type":{"kind":"INT64","precision":0,"scale":0,"element":null},"nullable":true}],"files":[],"format":{"format":null,"header":true,"header_line":null,"delimiter":null,"null_text":null,"encoding":null,"keep_empty_rows":null},"columns":{"columns":[],"new_columns":"FAIL","missing_as_null":false},"added_columns":[],"checks":{"min_rows":null,"max_shrink":null,"expected_rows":null,"assertions":{},"content":false},"version":null,"fill":null,"change":null}],"unchanged":[],"assertions":{},"undoes":null,"baselines":{"shops":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","previous":{"name":"test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline","version":"1798758459397 1798758459397 1","origin":{"options":"83eba16f3e90ac3427771db2c32382303e5930c85d1b31fba7fce2480f269ab5","source":"191c4f15037308455aea6843a06f64e2799dbf677f1f880c451f381abf77b0c9","columns":"a9fe10067e4b928e72fa0b02e40e76eb7de5fd00b4b71cf53b0078a8ce98c161"},"sums":{"rows":1,"checksum":"308414693","aggregates":["0","1","0"]}},"changes":{"scratch":"test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch","baseline":"test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_baseline","statements":["CREATE TABLE `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 3 DAY)) AS\nWITH swapload_source AS (\nSELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time\n), swapload_now AS (\nSELECT id, ANY_VALUE(key_1) AS key_1, LEFT(SHA256(STRING_AGG(digest, '''' ORDER BY digest)), 16) AS fingerprint, ARRAY_AGG(content) AS contents\nFROM (SELECT SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`))) AS id, swapload_row.`id` AS key_1, TO_HEX(SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`), '','', TO_JSON_STRING(swapload_row.`name`)))) AS digest, swapload_row AS content FROM swapload_source AS swapload_row)\nGROUP BY id)\nSELECT COALESCE(n.key_1, b.key_1) AS key_1, n.fingerprint, IF(n.fingerprint = b.fingerprint, NULL, n.contents) AS changed_rows, CAST(NULL AS STRING) AS totals\nFROM swapload_now AS n FULL JOIN (SELECT *, SHA256(CONCAT(TO_JSON_STRING(key_1))) AS id FROM `test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline`) AS b ON n.id = b.id\nUNION ALL SELECT NULL, NULL, NULL, CONCAT(IFNULL(CAST(COUNT(*) AS STRING), ''0''), '' '', IFNULL(CAST(COUNTIF(`id` IS NULL) AS STRING), ''0''), '' '', IFNULL(CAST(CAST(SUM(CAST(`id` AS BIGNUMERIC)) AS STRING) AS STRING), ''0''), '' '', IFNULL(CAST(COUNTIF(`name` IS NULL) AS STRING), ''0'')) FROM swapload_source AS swapload_row","CREATE TABLE `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_baseline` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 40 DAY)) AS\nSELECT key_1, fingerprint FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NOT NULL"],"totals_sql":"SELECT totals FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` WHERE totals IS NOT NULL","changed_rows":{"project":"test-project","location":"asia-northeast1","sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch`, UNNEST(changed_rows) AS swapload_row","rows_sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch`, UNNEST(changed_rows) AS swapload_row","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230739-dfab75","swapload_table":"shops"},"kind":"billed"},"gone_keys":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230739-dfab75","swapload_table":"shops"},"kind":"billed"}},"full":{"scratch":"test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch","baseline":"test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_baseline","statements":["CREATE TABLE `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 3 DAY)) AS\nWITH swapload_source AS (\nSELECT `id`, `name` FROM `test-project.mart.shops` FOR SYSTEM_TIME AS OF @snapshot_time\n), swapload_now AS (\nSELECT id, ANY_VALUE(key_1) AS key_1, LEFT(SHA256(STRING_AGG(digest, '''' ORDER BY digest)), 16) AS fingerprint, ARRAY_AGG(content) AS contents\nFROM (SELECT SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`))) AS id, swapload_row.`id` AS key_1, TO_HEX(SHA256(CONCAT(TO_JSON_STRING(swapload_row.`id`), '','', TO_JSON_STRING(swapload_row.`name`)))) AS digest, swapload_row AS content FROM swapload_source AS swapload_row)\nGROUP BY id)\nSELECT key_1, fingerprint, contents AS changed_rows, CAST(NULL AS STRING) AS totals FROM swapload_now","CREATE TABLE `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_baseline` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 40 DAY)) AS\nSELECT key_1, fingerprint FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NOT NULL"],"totals_sql":null,"changed_rows":{"project":"test-project","location":"asia-northeast1","sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","rows_sql":"SELECT swapload_row.* FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch`, UNNEST(changed_rows) AS swapload_row","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230739-dfab75","swapload_table":"shops"},"kind":"billed"},"gone_keys":{"project":"test-project","location":"asia-northeast1","sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","rows_sql":"SELECT key_1 AS `id` FROM `test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_full_scratch` WHERE fingerprint IS NULL AND totals IS NULL","bounds":{},"extracted_table":null,"reads_snapshot":true,"max_bytes_billed":null,"labels":{"swapload_job":"shops","swapload_run":"20261231-230739-dfab75","swapload_table":"shops"},"kind":"billed"}},"reason":null}}}', '[]', NULL, 0);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230733-8ffcd8', 1, '1b066261f875a08e72078597b88a5a830c8229dee822cd04abf6479db0ab0cb2', 'gs://staging/swapload/visits/20261231-230733-8ffcd8/1/1/shard-000000000000.avro', 0, 1, 0, 1798758454903275, 369, 4161034743, 'DONE', 2, 369, 4161034743, '[{"column":"price","loss":"round","rows":2}]', 0, 0, 1798758455091, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230719-a8787c', 0, 'ee58c2716a5944e47325132ffc38dad18be826b57615cdd0f287f89f17237505', 'gs://staging/first/days.csv', 0, 1, 0, 1798758437530270, 26, 4151737491, 'DONE', 1, 26, 4151737491, NULL, 0, 0, 1798758441387, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230724-ef8f16', 0, '37d52c0b608ed835b5b3ccfebb82cd4275791dd85375cb8063ad02c75fe4e53f', 'gs://staging/prices-b.csv', 0, 1, 0, 1798758444480198, 13, 140424449, 'STOPPED', 0, 0, 0, NULL, 1, 0, 1798758444978, NULL, NULL, 0, 1, 1);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230719-a8787c', 1, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798758437524450, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798758441441, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230722-5582fc', 2, '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', 'gs://staging/second/rows.csv', 0, 1, 0, 1798758442779456, 17, 535807169, 'DONE', 1, 17, 535807169, NULL, 0, 0, 1798758443509, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230722-5582fc', 3, '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', 'gs://staging/second/rows.csv', 0, 1, 0, 1798758442779456, 17, 535807169, 'DONE', 1, 17, 535807169, NULL, 0, 0, 1798758443509, NULL, '{"rows":1,"sum":435649300035982309,"first":435649300035982309,"last":435649300035982309,"sample":[435649300035982309],"distinct":true,"repeated":0}', NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230719-a8787c', 2, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798758437524450, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798758441475, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230719-a8787c', 3, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798758437524450, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798758441557, NULL, '{"rows":1,"sum":3528011350953005273,"first":3528011350953005273,"last":3528011350953005273,"sample":[3528011350953005273],"distinct":true,"repeated":0}', NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230724-167147', 0, '1963a31c1c596639b89e130d9b81eecd3558b902f5d3f67449c1c68935528462', 'gs://staging/first/rows.csv', 0, 1, 0, 1798758437524450, 16, 3281341237, 'DONE', 1, 16, 3281341237, NULL, 0, 0, 1798758444379, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230722-5582fc', 0, 'ed3e4d5baa14faddb4e1585bd0fe2c0f2b250bde5dde7f079d2d9f3b242452c7', 'gs://staging/second/days.csv', 0, 1, 0, 1798758442780212, 27, 2603709880, 'DONE', 1, 27, 2603709880, NULL, 0, 0, 1798758443366, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230722-5582fc', 1, '6e78385abd576de3634c9f549f41e70160ab86c378a2f4e5156d22334268c3e3', 'gs://staging/second/rows.csv', 0, 1, 0, 1798758442779456, 17, 535807169, 'DONE', 1, 17, 535807169, NULL, 0, 0, 1798758443461, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230735-924e74', 0, '9f233c8363434a0ad384a60434ab7d4c684f99bffa76b7ec2beb2386487a2db4', 'gs://staging/codes.csv', 0, 1, 0, 1798758455597629, 30, 3151577750, 'DONE', 1, 30, 3151577750, NULL, 0, 0, 1798758455939, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230724-ef8f16', 0, 'bc43c764f07f9b8edc3be3a1685d49fe19b05406a854e45a6ddd08539fa15701', 'gs://staging/prices-a.csv', 0, 1, 0, 1798758444479123, 23, 1698429159, 'DONE', 2, 23, 1698429159, '[{"column":"price","loss":"round","rows":1}]', 0, 0, 1798758444897, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230733-8ffcd8', 0, '88767440ad5fc96732fd73fb8880a0747c5b8fa9f7b59da79b9afe73719ac5c6', 'gs://staging/swapload/visits/20261231-230733-8ffcd8/0/1/shard-000000000000.avro', 0, 1, 0, 1798758454616233, 386, 4188793233, 'DONE', 3, 386, 4188793233, NULL, 0, 0, 1798758455297, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230727-ede2c4', 1, 'bdaa3918b96b196d742c9b8748b22da88ce85171f5722091f32344847fc53b6e', 'gs://staging/swapload/visits/20261231-230727-ede2c4/1/1/shard-000000000000.avro', 0, 1, 0, 1798758452614624, 369, 1051187459, 'DONE', 2, 369, 1051187459, NULL, 0, 0, 1798758452910, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230727-ede2c4', 0, '59f73d800c85978279cce548579abc30d60ea44c8eff66050a66d98c2d4880e3', 'gs://staging/swapload/visits/20261231-230727-ede2c4/0/1/shard-000000000000.avro', 0, 1, 0, 1798758452612143, 369, 2879346193, 'DONE', 2, 369, 2879346193, '[{"column":"price","loss":"round","rows":2}]', 0, 0, 1798758452918, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230739-dfab75', 0, '733750c84872b27826360dcfb71d7a9bafcd14a89efabab6cbd05d84cda544ae', 'gs://staging/swapload/shops/20261231-230739-dfab75/0/1/shard-000000000000.avro', 0, 1, 0, 1798758460713435, 208, 2226486654, 'DONE', 1, 208, 2226486654, NULL, 0, 0, 1798758460763, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230738-b18bf5', 0, '45e73d63b40c23c18253cfb92a098d58d15ca9e6c8f8d2e8b289a9665f515ce0', 'gs://staging/swapload/shops/20261231-230738-b18bf5/0/1/shard-000000000000.avro', 0, 1, 0, 1798758459480827, 207, 380349781, 'DONE', 1, 207, 380349781, NULL, 0, 0, 1798758459531, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230733-8ffcd8', 2, 'adb75250e99776d5d58847c8954a6a89097877dbc8a31d6bee04c91b5339cb8e', 'gs://staging/swapload/visits/20261231-230733-8ffcd8/2/1/shard-000000000000.avro', 0, 1, 0, 1798758455049906, 163, 2387125258, 'DONE', 3, 163, 2387125258, NULL, 0, 0, 1798758455299, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230736-7c6791', 0, '65ed2c8df00ec990ad14bf2ce6924fb1306c3f50e7bf26869dc882afc554a7dc', 'gs://staging/swapload/copy/20261231-230736-7c6791/0/1/shard-000000000000.avro', 0, 1, 0, 1798758456577450, 198, 103738367, 'DONE', 1, 198, 103738367, NULL, 0, 0, 1798758456815, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230739-dfab75', 1, '7f2593de573cc89d3bcfb891a84e47b213b340fe39426a5415b664c667c4fbf1', 'gs://staging/swapload/shops/20261231-230739-dfab75/1/1/shard-000000000000.avro', 0, 1, 0, 1798758460813481, 133, 1737939717, 'DONE', 0, 133, 1737939717, NULL, 0, 0, 1798758460841, NULL, NULL, NULL, NULL, NULL);
INSERT INTO recorded_ledger.shards VALUES ('20261231-230737-a3a2ee', 0, 'a5813783bac47ce872a613bc7153b3dea10d11f7fe535926b7f3239fee63f36f', 'gs://staging/stock.csv', 0, 1, 0, 1798758457076352, 22, 3485243419, 'DONE', 3, 22, 3485243419, NULL, 0, 0, 1798758457581, NULL, NULL, 1, NULL, NULL);
INSERT INTO recorded_ledger.work_tables VALUES ('bce935b199dc941b3c7c6ec46dd0d0e63356b60726035f777917eb61ec5b473e', 'test-project.swapload_work._swapload_20261231_230738_b18bf5_26c7f9e9079f3733_full_baseline', 'public', 'shops');
INSERT INTO recorded_ledger.work_tables VALUES ('9a5f7f26f3cf4aa4f64624595431dfad7005107486549d696e5b5d4393efa037', 'test-project.swapload_work._swapload_20261231_230739_dfab75_26c7f9e9079f3733_changes_baseline', 'public', 'shops');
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
CREATE POLICY grantees ON public_old.undo_08c4242b5f585628_1cfe80446734cc60 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_08c4242b5f585628_1cfe80446734cc60'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_26c7f9e9079f3733_91a52949f354a2e7 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_26c7f9e9079f3733_91a52949f354a2e7'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_7dfb4cf67742cb06_2b6094b9dda60449 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_7dfb4cf67742cb06_2b6094b9dda60449'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_98f38f12db221a8c_2b6094b9dda60449 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_98f38f12db221a8c_2b6094b9dda60449'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_a0f489de2961314c_5e2bd269a84f56a7'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_ab51004e9d71a485_2b6094b9dda60449 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_ab51004e9d71a485_2b6094b9dda60449'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
CREATE POLICY grantees ON public_old.undo_b944075326e4926e_5e2bd269a84f56a7 USING ((EXISTS ( SELECT
   FROM pg_class c,
    LATERAL aclexplode(c.relacl) a(grantor, grantee, privilege_type, is_grantable)
  WHERE ((c.oid = ('public_old.undo_b944075326e4926e_5e2bd269a84f56a7'::regclass)::oid) AND ((a.grantee = (0)::oid) OR pg_has_role(a.grantee, 'USAGE'::text))))));
ALTER TABLE public_old.orders ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_08c4242b5f585628_1cfe80446734cc60 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_26c7f9e9079f3733_91a52949f354a2e7 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_7dfb4cf67742cb06_2b6094b9dda60449 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_98f38f12db221a8c_2b6094b9dda60449 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_a0f489de2961314c_5e2bd269a84f56a7 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_ab51004e9d71a485_2b6094b9dda60449 ENABLE ROW LEVEL SECURITY;
ALTER TABLE public_old.undo_b944075326e4926e_5e2bd269a84f56a7 ENABLE ROW LEVEL SECURITY;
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
