-- Null is "does not apply" to an expectation, so an unknown fact is made false.
WITH ends AS (
    SELECT relations.*, head.node_id AS head_node, tail.node_id AS tail_node
    FROM relations
    LEFT JOIN entities AS head ON head.figure_id = relations.figure_id AND head.entity_id = head_id
    LEFT JOIN entities AS tail ON tail.figure_id = relations.figure_id AND tail.entity_id = tail_id
), depths AS (
    SELECT figure_id, node_id AS ancestor_id, count(*) AS depth FROM ancestry GROUP BY ALL
), above_ends AS (
    SELECT
        ends.figure_id, relation_id, ancestry.ancestor_id, depth,
        bool_or(ancestry.node_id = head_node) AND bool_or(ancestry.node_id = tail_node) AS is_common
    FROM (SELECT *, unnest([head_node, tail_node]) AS end_node FROM ends) AS ends
    JOIN ancestry ON ancestry.figure_id = ends.figure_id AND ancestry.node_id = end_node
    JOIN depths ON depths.figure_id = ancestry.figure_id AND depths.ancestor_id = ancestry.ancestor_id
    GROUP BY ends.figure_id, relation_id, ancestry.ancestor_id, depth
), lowest AS (
    SELECT figure_id, relation_id, arg_max(ancestor_id, depth) AS lowest_id
    FROM above_ends WHERE is_common GROUP BY ALL
), supported AS (
    SELECT DISTINCT figure_id, claim_kind, claim_id FROM evidence
), quotes AS (
    SELECT 'snippets ' || figure_id || '/' || node_id || '/' || position AS row_id, * FROM snippets
    UNION ALL BY NAME
    SELECT 'citations ' || figure_id || '/' || position AS row_id, * FROM citations
)
SELECT
    'evidence ' || e.figure_id || '/' || e.claim_id || '/' || e.position AS row_id,
    coalesce(
        trim(e.span) <> '' AND e.char_offset >= 0 AND e.span = substring(
            CASE e.source
                WHEN 'ocr' THEN nodes.text
                WHEN 'snippet' THEN snippets.text
                WHEN 'description' THEN nodes.description
            END,
            e.char_offset + 1,
            length(e.span)
        ),
        false
    ) AS span_is_verbatim,
    coalesce(
        CASE e.claim_kind
            WHEN 'entity' THEN
                entities.node_id = e.node_id AND entities.mention = e.span
                AND e.source <> 'description'
            WHEN 'relation' THEN
                lowest.relation_id IS NOT NULL
                AND (nodes.type = 'Connector' OR above_ends.ancestor_id IS NOT NULL)
        END,
        false
    ) AS fits_its_claim
FROM evidence AS e
LEFT JOIN nodes ON nodes.figure_id = e.figure_id AND nodes.node_id = e.node_id
LEFT JOIN snippets
    ON snippets.figure_id = e.figure_id AND snippets.node_id = e.node_id
    AND snippets.position = e.snippet
LEFT JOIN entities ON entities.figure_id = e.figure_id AND entities.entity_id = e.claim_id
LEFT JOIN lowest ON lowest.figure_id = e.figure_id AND lowest.relation_id = e.claim_id
LEFT JOIN above_ends
    ON above_ends.figure_id = e.figure_id AND above_ends.relation_id = e.claim_id
    AND above_ends.ancestor_id = e.node_id
UNION ALL BY NAME
SELECT
    'entities ' || entities.figure_id || '/' || entity_id AS row_id,
    claim_id IS NOT NULL AS has_evidence
FROM entities
LEFT JOIN supported
    ON supported.figure_id = entities.figure_id AND claim_kind = 'entity' AND claim_id = entity_id
UNION ALL BY NAME
SELECT
    'relations ' || ends.figure_id || '/' || ends.relation_id AS row_id,
    claim_id IS NOT NULL AS has_evidence,
    coalesce(ends.node_id = lowest_id, false) AS is_at_lowest_ancestor
FROM ends
LEFT JOIN lowest USING (figure_id, relation_id)
LEFT JOIN supported
    ON supported.figure_id = ends.figure_id AND claim_kind = 'relation'
    AND claim_id = ends.relation_id
UNION ALL BY NAME
SELECT
    row_id,
    coalesce(
        page_offset >= 0
            AND quotes.text = substring(pages.text, page_offset + 1, length(quotes.text)),
        false
    ) AS is_in_the_paper
FROM quotes LEFT JOIN pages USING (paper_id, page);
