-- Rows of (live name, purpose, text). 'table' and 'twin' give the name in the import schema of what
-- moves. 'unlink' removes what bears the mark of a publish that did not swap.
SELECT live_name, CASE WHEN is_twin THEN 'twin' ELSE 'table' END, import_name FROM t
UNION
SELECT '', 'unlink', format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname)
FROM fk, given g WHERE comment = g.linked_mark
UNION
SELECT '', 'unlink', 'DROP MATERIALIZED VIEW ' || string_agg(DISTINCT live_name, ', ')
FROM t, given g WHERE is_twin AND obj_description(oid, 'pg_class') = g.linked_mark HAVING count(*) > 0
