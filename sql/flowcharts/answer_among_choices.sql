-- Questions grouped by how often their choices hold the answer, and by how many choices are
-- repeats, with one question to name each group. $1: question files.
SELECT
    min(chart_id || ': ' || question) AS subject,
    len([choice FOR choice IN choices IF choice = answer]) AS times_offered,
    len(choices) - list_unique(choices) AS repeated_choices
FROM read_parquet($1, hive_partitioning = false)
GROUP BY template, times_offered, repeated_choices
ORDER BY subject;
