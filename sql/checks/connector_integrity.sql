SELECT
    'links ' || links.figure_id || '/' || links.node_id || '/' || links.position AS row_id,
    coalesce(owner.type, 'missing') AS owner_type,
    coalesce(source.type, 'missing') AS source_type,
    coalesce(target.type, 'missing') AS target_type
FROM links
LEFT JOIN nodes AS owner USING (figure_id, node_id)
LEFT JOIN nodes AS source ON source.figure_id = links.figure_id AND source.node_id = source_id
LEFT JOIN nodes AS target ON target.figure_id = links.figure_id AND target.node_id = target_id;
