-- What the diagrams of the most papers have in common.
SELECT lower(mention) AS mention, mode(type) AS type, count(DISTINCT paper_id) AS papers
FROM mentions
GROUP BY ALL
ORDER BY papers DESC, mention
LIMIT 20;
