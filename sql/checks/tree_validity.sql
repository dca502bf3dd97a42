SELECT
    'nodes ' || figure_id || '/' || node_id AS row_id,
    count(*) FILTER (parent_id IS NULL) OVER (PARTITION BY figure_id) AS roots,
    figure_id IN (SELECT figure_id FROM figures) AS has_figure,
    EXISTS (
        SELECT 1 FROM ancestry
        WHERE ancestry.figure_id = nodes.figure_id AND ancestry.node_id = nodes.node_id
            AND ancestor_id IS NULL
    ) AS reaches_root
FROM nodes;
