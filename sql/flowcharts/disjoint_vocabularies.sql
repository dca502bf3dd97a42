-- For each word that is drawn: how many splits have it. $1: chart files.
WITH labels AS (
    SELECT
        split_part(chart_id, '-', 1) AS split,
        unnest(
            [node.label FOR node IN nodes] || [edge.label FOR edge IN edges IF edge_labels = 'word']
        ) AS label
    FROM read_parquet($1, hive_partitioning = false)
)
SELECT word AS subject, count(*) AS splits
FROM (SELECT DISTINCT split, unnest(string_split(label, ' ')) AS word FROM labels)
GROUP BY word
ORDER BY subject;
