-- For each split, number of choices and place: by how many standard deviations the answers that
-- stand there differ from an even share. $1: question files.
WITH seen AS (
    SELECT
        split_part(chart_id, '-', 1) AS split,
        len(choices) AS size,
        list_position(choices, answer) AS place,
        count(*) AS questions
    FROM read_parquet($1, hive_partitioning = false)
    GROUP BY ALL
),
places AS (
    SELECT split, size, total, unnest(generate_series(1, size)) AS place
    FROM (SELECT split, size, sum(questions) AS total FROM seen GROUP BY ALL)
)
SELECT
    format('{}: place {} of {}', split, place, size) AS subject,
    (coalesce(questions, 0) - total / size) / sqrt(total / size * (1 - 1 / size)) AS deviation
FROM places
LEFT JOIN seen USING (split, size, place)
ORDER BY subject;
