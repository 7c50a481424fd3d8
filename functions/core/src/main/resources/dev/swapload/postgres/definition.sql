-- Everything about some live tables that a swap must carry over or refuse, as rows of
-- (table, purpose, text). It is one query because the swap repeats it while holding its locks.
-- Run it with an empty search_path, so that every name in a definition comes out qualified.
--
-- Purposes: 'create', 'index' and 'finish' are statements, 'obstacle' is a reason to refuse, and
-- 'copied' is what CREATE TABLE LIKE carries, listed only so that a change to it is noticed.
WITH given AS (
  SELECT ?::text AS live, ?::text AS importing, ?::text[] AS names
), t AS (
  SELECT c.*, g.live, g.importing,
    format('%I.%I', g.live, c.relname) AS live_name,
    format('%I.%I', g.importing, c.relname) AS import_name
  FROM given g
  JOIN pg_namespace n ON n.nspname::text = g.live
  JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = ANY (g.names::name[])
), col AS (
  SELECT t.relname, t.import_name, a.*
  FROM t JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
), seq AS (
  -- The sequences of serial and identity columns, which move with their table.
  SELECT t.relname, t.import_name, t.relowner, s.oid, s.relacl, d.deptype = 'i' AS is_identity,
    a.attname, a.attnum, a.attrelid, a.attidentity,
    format('%I.%I', t.importing, s.relname) AS import_sequence,
    format_type(q.seqtypid, NULL) AS type,
    format('INCREMENT %s MINVALUE %s MAXVALUE %s START %s CACHE %s %sCYCLE', q.seqincrement, q.seqmin,
      q.seqmax, q.seqstart, q.seqcache, CASE WHEN q.seqcycle THEN '' ELSE 'NO ' END) AS options
  FROM t
  JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = t.oid
    AND d.classid = 'pg_class'::regclass AND d.deptype IN ('a', 'i')
  JOIN pg_class s ON s.oid = d.objid AND s.relkind = 'S'
  JOIN pg_sequence q ON q.seqrelid = s.oid
  JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
), idx AS (
  SELECT t.relname, t.import_name, t.live_name, t.importing, x.*, i.relname AS index_name, i.reltablespace,
    format('CREATE %sINDEX %I ON ', CASE WHEN x.indisunique THEN 'UNIQUE ' END, i.relname) AS head
  FROM t JOIN pg_index x ON x.indrelid = t.oid JOIN pg_class i ON i.oid = x.indexrelid
), con AS (
  SELECT t.relname, t.import_name, k.*, coalesce(idx.indisexclusion, false) AS is_exclusion
  FROM t JOIN pg_constraint k ON k.conrelid = t.oid AND k.contype IN ('c', 'p', 'u', 'x')
  LEFT JOIN idx ON idx.indexrelid = k.conindid
), acl AS (
  SELECT relname, relowner, 'TABLE ' || import_name AS object, '' AS columns, relacl AS items FROM t
  UNION ALL
  SELECT relname, relowner, 'SEQUENCE ' || import_sequence, '', relacl FROM seq
  UNION ALL
  SELECT col.relname, t.relowner, 'TABLE ' || col.import_name, format(' (%I)', attname), attacl
  FROM col JOIN t ON t.oid = col.attrelid
), privilege AS (
  SELECT acl.*, e.*, CASE e.grantee WHEN 0 THEN 'PUBLIC' ELSE e.grantee::regrole::text END AS grantee_name
  FROM acl, aclexplode(acl.items) WITH ORDINALITY AS e
), dependency AS (
  SELECT t.relname, t.oid AS table_oid, d.*
  FROM t
  CROSS JOIN LATERAL (
    SELECT 'pg_class'::regclass, t.oid
    UNION ALL SELECT 'pg_class'::regclass, oid FROM seq WHERE attrelid = t.oid
    UNION ALL SELECT 'pg_type'::regclass, unnest(ARRAY[oid, typarray]) FROM pg_type WHERE oid = t.reltype
  ) part (class, oid)
  JOIN pg_depend d ON d.refclassid = part.class AND d.refobjid = part.oid AND d.deptype IN ('n', 'a')
), fact (relname, purpose, step, text) AS (
  SELECT relname, 'copied', attnum, concat_ws(' ', quote_ident(attname), format_type(atttypid, atttypmod),
    attnotnull, attcollation, attstorage, attcompression, attidentity, attgenerated, col_description(attrelid, attnum),
    (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum))
  FROM col

  UNION ALL
  SELECT relname, 'create', 1, format(
    'CREATE TABLE %s (LIKE %s INCLUDING ALL EXCLUDING INDEXES EXCLUDING CONSTRAINTS EXCLUDING IDENTITY)',
    import_name, live_name) || coalesce(' WITH (' || (
      SELECT string_agg(format('%s%I = %L', prefix, option_name, option_value), ', ')
      FROM (
        SELECT '' AS prefix, * FROM pg_options_to_table(t.reloptions)
        UNION ALL
        SELECT 'toast.', o.* FROM pg_class toast, pg_options_to_table(toast.reloptions) o WHERE toast.oid = t.reltoastrelid
      ) options) || ')', '')
  FROM t
  UNION ALL
  SELECT relname, 'create', 2, CASE
    WHEN is_identity THEN format('ALTER TABLE %s ALTER %I ADD GENERATED %s AS IDENTITY (SEQUENCE NAME %s %s)',
      import_name, attname, CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END, import_sequence, options)
    ELSE format('CREATE SEQUENCE %s AS %s %s OWNED BY %s.%I', import_sequence, type, options, import_name, attname) END
  FROM seq
  UNION ALL
  -- LIKE leaves such a default drawing on the live sequence, which goes away with the old table.
  SELECT seq.relname, 'create', 3, format('ALTER TABLE %s ALTER %I SET DEFAULT %s', seq.import_name, col.attname,
    -- Not quote_literal, which spells a backslash in another way than the expression does.
    replace(pg_get_expr(f.adbin, f.adrelid), format('''%s''', replace(seq.oid::regclass::text, '''', '''''')),
      quote_literal(import_sequence)))
  FROM seq
  JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = seq.oid AND d.classid = 'pg_attrdef'::regclass
  JOIN pg_attrdef f ON f.oid = d.objid AND f.adrelid = seq.attrelid
  JOIN col ON col.attrelid = f.adrelid AND col.attnum = f.adnum
  UNION ALL
  SELECT relname, 'create', 4, format('GRANT USAGE, CREATE ON SCHEMA %I TO %s; ALTER TABLE %s OWNER TO %2$s',
    importing, relowner::regrole, import_name)
  FROM t WHERE pg_get_userbyid(relowner) <> current_user
  UNION ALL
  -- A valid check is there during the load, so that its error can name the shard.
  SELECT relname, CASE WHEN contype = 'c' AND convalidated THEN 'create' ELSE 'finish' END, 5,
    format('ALTER TABLE %s ADD CONSTRAINT %I ', import_name, conname) || CASE
      WHEN contype = 'c' OR is_exclusion THEN pg_get_constraintdef(oid)
      ELSE concat(CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END, format(' USING INDEX %I', conname),
        CASE WHEN condeferrable THEN ' DEFERRABLE' END, CASE WHEN condeferred THEN ' INITIALLY DEFERRED' END) END
  FROM con

  UNION ALL
  SELECT relname, 'index', CASE WHEN indisprimary THEN 1 ELSE 2 END,
    head || import_name || substr(pg_get_indexdef(indexrelid), length(head || live_name) + 1)
  FROM idx WHERE NOT indisexclusion

  UNION ALL
  SELECT relname, 'finish', 6, format('ALTER TABLE %s ALTER %I SET STATISTICS %s', import_name, attname, attstattarget)
  FROM col WHERE attstattarget >= 0
  UNION ALL
  SELECT relname, 'finish', 6, format('ALTER INDEX %I.%I ALTER %s SET STATISTICS %s', importing, index_name, attnum, attstattarget)
  FROM idx JOIN pg_attribute ON attrelid = indexrelid AND attstattarget >= 0
  UNION ALL
  SELECT relname, 'finish', 6, format('ALTER TABLE %s ALTER %I SET (%s)', import_name, attname, array_to_string(attoptions, ', '))
  FROM col WHERE attoptions IS NOT NULL
  UNION ALL
  SELECT relname, 'finish', 6, format('ALTER TABLE %s CLUSTER ON %I', import_name, index_name) FROM idx WHERE indisclustered
  UNION ALL
  SELECT relname, 'finish', 6, format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', import_name, index_name)
  FROM idx WHERE indisreplident
  UNION ALL
  SELECT relname, 'finish', 6,
    format('ALTER TABLE %s REPLICA IDENTITY %s', import_name, CASE relreplident WHEN 'f' THEN 'FULL' ELSE 'NOTHING' END)
  FROM t WHERE relreplident IN ('f', 'n')
  UNION ALL
  SELECT relname, 'finish', 7, format('COMMENT ON %s IS %L', object, comment)
  FROM (
    SELECT relname, 'TABLE ' || import_name, obj_description(oid, 'pg_class') FROM t
    UNION ALL SELECT relname, 'SEQUENCE ' || import_sequence, obj_description(oid, 'pg_class') FROM seq
    UNION ALL SELECT relname, format('INDEX %I.%I', importing, index_name), obj_description(indexrelid, 'pg_class') FROM idx
    UNION ALL SELECT relname, format('CONSTRAINT %I ON %s', conname, import_name), obj_description(oid, 'pg_constraint') FROM con
  ) described (relname, object, comment) WHERE comment IS NOT NULL
  UNION ALL
  SELECT relname, 'finish', 8, 'ANALYZE ' || import_name FROM t
  UNION ALL
  -- An explicit list of privileges includes the owner's, who may have given some up.
  SELECT relname, 'finish', 9, format('REVOKE ALL ON %s FROM %s', object, relowner::regrole)
  FROM acl WHERE items IS NOT NULL AND columns = ''
  UNION ALL
  SELECT relname, 'finish', 10 + min(ordinality), format('GRANT %s ON %s TO %s%s',
    string_agg(privilege_type || columns, ', ' ORDER BY privilege_type), object, grantee_name,
    CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
  FROM privilege GROUP BY relname, object, columns, grantee_name, is_grantable

  UNION ALL
  SELECT relname, 'obstacle', 1, reason
  FROM t, LATERAL (VALUES
    (relkind = 'p', 'it is partitioned'),
    (relkind NOT IN ('r', 'p'), 'it is not a table, but ' || pg_describe_object('pg_class'::regclass, oid, 0)),
    (relpersistence <> 'p', 'it is unlogged'),
    (relrowsecurity OR relforcerowsecurity, 'it has row security'),
    (reloftype <> 0, 'it is a typed table'),
    (reltablespace <> 0, 'it is in a tablespace of its own'),
    (relkind = 'r' AND relam <> (SELECT oid FROM pg_am WHERE amname = 'heap'), 'it is not a heap table'),
    (EXISTS (SELECT FROM pg_seclabel WHERE classoid = 'pg_class'::regclass AND objoid = t.oid), 'it has security labels'),
    (NOT pg_has_role(relowner, 'USAGE'),
      format('it is owned by %s, and %I is not a member of that role', relowner::regrole, current_user))
  ) property (applies, reason) WHERE applies
  UNION ALL
  SELECT relname, 'obstacle', 2, format('it is a partition or child of %s', inhparent::regclass)
  FROM t JOIN pg_inherits ON inhrelid = t.oid
  UNION ALL
  SELECT relname, 'obstacle', 2, format('it belongs to %s', pg_describe_object(refclassid, refobjid, 0))
  FROM t JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = t.oid AND deptype = 'e'
  UNION ALL
  SELECT relname, 'obstacle', 2, format('it is in publication %I', pubname)
  FROM t JOIN pg_publication_tables p ON p.schemaname = t.live AND p.tablename = t.relname
  UNION ALL
  SELECT relname, 'obstacle', 3,
    format('index %I is %s', index_name, CASE WHEN indisvalid THEN 'in a tablespace of its own' ELSE 'invalid' END)
  FROM idx WHERE NOT indisvalid OR reltablespace <> 0
  UNION ALL
  SELECT DISTINCT relname, 'obstacle', 3,
    format('%s has a privilege from %s, who is not the owner', grantee_name, grantor::regrole)
  FROM privilege WHERE grantor <> relowner
  UNION ALL
  -- Whatever else depends on the table would follow it into the old schema, whatever its kind.
  SELECT DISTINCT relname, 'obstacle', 4, coalesce(
    (SELECT pg_describe_object('pg_class'::regclass, ev_class, 0) FROM pg_rewrite r
      WHERE classid = 'pg_rewrite'::regclass AND r.oid = objid AND rulename = '_RETURN'),
    (SELECT format('foreign key %I on table %s', conname, conrelid::regclass) FROM pg_constraint k
      WHERE classid = 'pg_constraint'::regclass AND k.oid = objid AND contype = 'f'),
    pg_describe_object(classid, objid, objsubid)) || ' depends on it'
  FROM dependency
  WHERE CASE classid
    WHEN 'pg_class'::regclass THEN objid <> table_oid
      AND objid NOT IN (SELECT indexrelid FROM idx WHERE indrelid = table_oid)
      AND objid NOT IN (SELECT oid FROM seq WHERE attrelid = table_oid)
    WHEN 'pg_constraint'::regclass THEN NOT EXISTS (
      SELECT FROM pg_constraint k WHERE k.oid = objid AND conrelid = table_oid AND contype IN ('c', 'n', 'p', 'u', 'x'))
    WHEN 'pg_attrdef'::regclass THEN NOT EXISTS (SELECT FROM pg_attrdef f WHERE f.oid = objid AND adrelid = table_oid)
    ELSE classid <> 'pg_publication_rel'::regclass END
)
SELECT relname, purpose, text FROM fact ORDER BY relname, purpose, step, text COLLATE "C"
