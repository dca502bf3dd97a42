-- Everything that the arrows lead to from each diagram's starting points.
WITH RECURSIVE reached AS (
    SELECT paper, figure, figure_id, source AS start, target, target_id
    FROM edges
    WHERE directed AND (figure_id, source_id) NOT IN (SELECT (figure_id, target_id) FROM links)
    UNION
    SELECT edges.paper, edges.figure, edges.figure_id, start, edges.target, edges.target_id
    FROM reached
    JOIN edges ON edges.figure_id = reached.figure_id AND edges.source_id = reached.target_id
    WHERE edges.directed
)
SELECT paper, figure, start, list(target ORDER BY target) AS leads_to
FROM reached
GROUP BY paper, figure, figure_id, start
ORDER BY paper, figure, start;
