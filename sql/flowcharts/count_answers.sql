-- How many candidates each answer of each template has. $1: one split's candidate files.
SELECT template, answer_class, count(*)
FROM read_parquet($1, hive_partitioning = false)
GROUP BY ALL;
