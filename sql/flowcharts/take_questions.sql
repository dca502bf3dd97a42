-- The candidates that balancing keeps. $1: one candidate file.
SELECT chart_id, template, arguments, answer, other_labels, lot
FROM read_parquet($1, hive_partitioning = false)
JOIN cutoffs USING (template, answer_class)
WHERE lot <= last_lot
ORDER BY chart_id, lot;
