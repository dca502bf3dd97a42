WITH boxes AS (
    SELECT
        'nodes ' || nodes.figure_id || '/' || nodes.node_id AS row_id,
        nodes.box,
        coalesce(parent.box, [0, 0, width, height]) AS outer_box,
        greatest(width, height) AS side
    FROM nodes
    JOIN figures USING (figure_id)
    LEFT JOIN nodes AS parent
        ON parent.figure_id = nodes.figure_id AND parent.node_id = nodes.parent_id
)
SELECT
    row_id,
    coalesce(
        len(box) = 4 AND isfinite(box[1] + box[2] + box[3] + box[4])
            AND box[1] <= box[3] AND box[2] <= box[4],
        false
    ) AS is_box,
    -- Rounded, so that a child exactly at the allowed slack passes.
    round(
        greatest(
            outer_box[1] - box[1], outer_box[2] - box[2],
            box[3] - outer_box[3], box[4] - outer_box[4], 0
        ) / side,
        9
    ) AS overhang
FROM boxes;
