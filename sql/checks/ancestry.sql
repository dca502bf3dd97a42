-- Each node with itself and every ancestor. UNION drops repeats, so a loop ends too.
CREATE TABLE ancestry AS
WITH RECURSIVE up AS (
    SELECT figure_id, node_id, node_id AS ancestor_id FROM nodes
    UNION
    SELECT up.figure_id, up.node_id, nodes.parent_id
    FROM up JOIN nodes ON nodes.figure_id = up.figure_id AND nodes.node_id = up.ancestor_id
)
-- A null ancestor marks a node that leads up to a root.
SELECT * FROM up;
