-- For each template of each split: the gap between its commonest and rarest answer, and how far it
-- falls short of the split's commonest template. $1: question files.
WITH answers AS (
    SELECT
        split_part(chart_id, '-', 1) AS split,
        template,
        -- Answers that are node labels are too many to even out.
        CASE WHEN template IN (FROM label_templates) THEN '' ELSE answer END AS answer_class,
        count(*) AS questions
    FROM read_parquet($1, hive_partitioning = false)
    GROUP BY ALL
)
SELECT
    split || ': ' || template AS subject,
    max(questions) - min(questions) AS answer_spread,
    max(sum(questions)) OVER (PARTITION BY split) - sum(questions) AS template_spread
FROM answers
GROUP BY split, template
ORDER BY subject;
