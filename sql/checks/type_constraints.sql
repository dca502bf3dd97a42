-- Null is "does not apply" to an expectation, so a missing value is made an empty one.
SELECT
    'nodes ' || nodes.figure_id || '/' || nodes.node_id AS row_id,
    coalesce(nodes.type, '') AS node_type,
    parent.type AS parent_type,
    figures.kind AS figure_kind
FROM nodes
LEFT JOIN figures USING (figure_id)
LEFT JOIN nodes AS parent ON parent.figure_id = nodes.figure_id AND parent.node_id = nodes.parent_id
UNION ALL BY NAME
SELECT 'entities ' || figure_id || '/' || entity_id AS row_id, coalesce(type, '') AS entity_type
FROM entities
UNION ALL BY NAME
SELECT 'relations ' || figure_id || '/' || relation_id AS row_id, coalesce(label, '') AS label
FROM relations;
