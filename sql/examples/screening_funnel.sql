-- What became of the figures, and why.
SELECT kind, status, reason, count(*) AS figures
FROM figures
GROUP BY ALL
ORDER BY figures DESC;
