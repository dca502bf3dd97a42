-- For each answer in `quotas`, the lot up to which its candidates are kept. Lots are random and
-- made with the chart, so this samples fairly, and alike however the work was divided.
-- $1: one split's candidate files.
CREATE OR REPLACE TABLE cutoffs AS
WITH numbered AS (
    SELECT row_number() OVER (ORDER BY template, answer_class) AS answer_id, * FROM quotas
),
ranked AS (
    -- Only integers are sorted, which keeps what spills to disk small.
    SELECT answer_id, lot
    FROM read_parquet($1, hive_partitioning = false)
    JOIN numbered USING (template, answer_class)
    QUALIFY row_number() OVER (PARTITION BY answer_id ORDER BY lot) = quota
)
SELECT template, answer_class, lot AS last_lot
FROM ranked
JOIN numbered USING (answer_id);
