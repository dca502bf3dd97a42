-- The relations held with most confidence, each with the words and the place behind it.
SELECT claim, span, source, paper, page, page_box
FROM claims
WHERE claim_kind = 'relation'
ORDER BY confidence DESC, claim
LIMIT 20;
