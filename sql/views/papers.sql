CREATE VIEW diagrams AS
SELECT
    papers.source AS paper, figures.page, figures.number AS figure, figures.caption,
    figures.genre, figures.language, figures.status,
    (SELECT count(*) FROM nodes WHERE nodes.figure_id = figures.figure_id) AS nodes,
    (SELECT count(*) FROM links WHERE links.figure_id = figures.figure_id) AS links,
    (SELECT count(*) FROM entities WHERE entities.figure_id = figures.figure_id) AS entities,
    (SELECT count(*) FROM relations WHERE relations.figure_id = figures.figure_id) AS relations,
    figures.picture, figures.figure_id, paper_id
FROM figures JOIN papers USING (paper_id)
WHERE figures.kind = 'diagram';
COMMENT ON VIEW diagrams IS 'One diagram, with its paper and the size of its graph.';

CREATE VIEW located_nodes AS
SELECT * EXCLUDE (frame, l, t, r, b, shares), [
    round(frame[1] + shares[1] * (frame[3] - frame[1]), 1),
    round(frame[2] + shares[2] * (frame[4] - frame[2]), 1),
    round(frame[1] + shares[3] * (frame[3] - frame[1]), 1),
    round(frame[2] + shares[4] * (frame[4] - frame[2]), 1)
] AS page_box
FROM (
    SELECT
        papers.source AS paper, figures.page, figures.number AS figure, nodes.*,
        figures.box AS frame,
        -- The node's edges as shares of the picture, then turned back to how the page has it.
        nodes.box[1] / width AS l, nodes.box[2] / height AS t,
        nodes.box[3] / width AS r, nodes.box[4] / height AS b,
        CASE turn
            WHEN 90 THEN [t, 1 - r, b, 1 - l]
            WHEN 180 THEN [1 - r, 1 - b, 1 - l, 1 - t]
            WHEN 270 THEN [1 - b, l, 1 - t, r]
            ELSE [l, t, r, b]
        END AS shares
    FROM nodes JOIN figures USING (paper_id, figure_id) JOIN papers USING (paper_id)
);
COMMENT ON VIEW located_nodes IS 'One node, with its paper, page and box in points on that page.';

CREATE VIEW edges AS
SELECT
    origin.paper, origin.page, origin.figure, origin.text AS source, target.text AS target,
    links.label, links.directed, links.confidence,
    links.source_id, links.target_id, links.figure_id, links.paper_id
FROM links
JOIN located_nodes AS origin ON origin.figure_id = links.figure_id AND origin.node_id = source_id
JOIN nodes AS target ON target.figure_id = links.figure_id AND target.node_id = target_id;
COMMENT ON VIEW edges IS 'One drawn link, by the texts at its ends.';

CREATE VIEW mentions AS
SELECT
    nodes.paper, nodes.page, nodes.figure, entities.mention, entities.type, entities.canonical,
    entities.confidence, nodes.box, nodes.page_box, entities.entity_id, node_id, figure_id, paper_id
FROM entities JOIN located_nodes AS nodes USING (paper_id, figure_id, node_id);
COMMENT ON VIEW mentions IS 'One entity, with its paper, page and box.';

CREATE VIEW triples AS
SELECT
    head.paper, head.page, head.figure, head.mention AS head, head.type AS head_type,
    relations.label, tail.mention AS tail, tail.type AS tail_type, relations.confidence,
    relations.relation_id, relations.figure_id, relations.paper_id
FROM relations
JOIN mentions AS head ON head.figure_id = relations.figure_id AND head.entity_id = head_id
JOIN entities AS tail ON tail.figure_id = relations.figure_id AND tail.entity_id = tail_id;
COMMENT ON VIEW triples IS 'One relation, by the mentions at its ends.';

CREATE VIEW claims AS
WITH stated AS (
    SELECT
        figure_id, 'entity' AS claim_kind, entity_id AS claim_id,
        mention || ' is a ' || type AS claim, confidence
    FROM entities
    UNION ALL
    SELECT figure_id, 'relation', relation_id, head || ' [' || label || '] ' || tail, confidence
    FROM triples
)
SELECT
    nodes.paper, nodes.page, nodes.figure, claim_kind, stated.claim, stated.confidence,
    evidence.span, evidence.source,
    CASE evidence.source
        WHEN 'ocr' THEN nodes.text WHEN 'snippet' THEN snippets.text ELSE nodes.description
    END AS context,
    evidence.char_offset, snippets.page AS snippet_page, nodes.box, nodes.page_box,
    claim_id, evidence.node_id, evidence.figure_id, evidence.paper_id
FROM stated
JOIN evidence USING (figure_id, claim_kind, claim_id)
JOIN located_nodes AS nodes USING (figure_id, node_id)
LEFT JOIN snippets
    ON snippets.figure_id = evidence.figure_id AND snippets.node_id = evidence.node_id
    AND snippets.position = evidence.snippet;
COMMENT ON VIEW claims IS 'One span behind a claim, with its text, paper, page and box.';

CREATE MACRO search_mentions(words) AS TABLE
SELECT * FROM mentions
WHERE contains(lower(strip_accents(mention)), lower(strip_accents(words)))
ORDER BY paper, page, figure_id, mention;
