-- The one declaration of each table. The comment before a table says what one row is, and the
-- comment after a column describes it; both reach DuckDB's catalogue and the Dagster UI.

-- One file that was added to the home. Files with the same content share a paper.
CREATE TABLE files (
    paper_id VARCHAR,          -- SHA-256 of the content; null where the file could not be taken in.
    source VARCHAR NOT NULL,   -- The file's name.
    path VARCHAR NOT NULL,     -- Where it was found.
    origin VARCHAR NOT NULL,   -- How it came: input, inbox or sample.
    bytes BIGINT NOT NULL      -- Its size.
);

-- One file that could not be parsed.
CREATE TABLE failures (
    paper_id VARCHAR,          -- SHA-256 of the content; null where the file could not be taken in.
    source VARCHAR NOT NULL,   -- The file's name.
    path VARCHAR NOT NULL,     -- Where it was found.
    stage VARCHAR NOT NULL,    -- The stage that gave up.
    cause VARCHAR NOT NULL,    -- A short code, such as empty, truncated, encrypted or timeout.
    message VARCHAR NOT NULL   -- What is wrong, in words.
);

-- One parsed PDF or image.
CREATE TABLE papers (
    paper_id VARCHAR NOT NULL, -- SHA-256 of the content.
    source VARCHAR NOT NULL,   -- The name under which it was first added.
    pages INTEGER NOT NULL,    -- The number of pages.
    reader VARCHAR NOT NULL,   -- The diagram reader and its version.
    reason VARCHAR             -- Why there are no figures, where there are none.
);

-- The extracted text of one page, which snippets and citations point into.
CREATE TABLE pages (
    paper_id VARCHAR NOT NULL, -- The paper.
    page INTEGER NOT NULL,     -- From 1.
    origin VARCHAR NOT NULL,   -- pdf, or ocr where any of it was read from pixels.
    text VARCHAR NOT NULL      -- In reading order.
);

-- One figure of a paper, with all its panels.
CREATE TABLE figures (
    paper_id VARCHAR NOT NULL,    -- The paper.
    figure_id VARCHAR NOT NULL,   -- From the paper's hash, the page and the number.
    position INTEGER NOT NULL,    -- Its place among the paper's figures, from 0.
    page INTEGER NOT NULL,        -- The page that the graphic is on, from 1.
    number VARCHAR,               -- As printed: 2, 3-1, S1. Null for an image file.
    caption VARCHAR NOT NULL,     -- Whole, with its prefix.
    box DOUBLE[] NOT NULL,        -- Left, top, right, bottom, in points on the page as displayed.
    turn INTEGER NOT NULL,        -- Degrees by which its picture is turned clockwise, to stand upright.
    width INTEGER NOT NULL,       -- Of its picture, in pixels.
    height INTEGER NOT NULL,      -- Of its picture, in pixels.
    picture VARCHAR NOT NULL,     -- The PNG that covers the box, relative to the home.
    kind VARCHAR NOT NULL,        -- diagram, chart, photo or other. Only diagrams have nodes.
    kind_reason VARCHAR NOT NULL, -- Why screening chose that kind.
    language VARCHAR NOT NULL,    -- en or zh.
    genre VARCHAR,                -- Of a diagram: process, structural, interaction or composite.
    quality STRUCT(resolution DOUBLE, boundaries DOUBLE, "order" DOUBLE, context DOUBLE), -- Four scores from 0 to 1.
    status VARCHAR NOT NULL,      -- read, unreadable or skipped.
    reason VARCHAR                -- Why it is unreadable or was skipped.
);

-- One paragraph that cites a figure.
CREATE TABLE citations (
    paper_id VARCHAR NOT NULL,    -- The paper.
    figure_id VARCHAR NOT NULL,   -- The figure.
    position INTEGER NOT NULL,    -- Its place among the figure's citations, from 0.
    origin VARCHAR NOT NULL,      -- caption or body.
    page INTEGER NOT NULL,        -- The page that it is on.
    page_offset INTEGER NOT NULL, -- Where it starts in pages.text, in code points from 0.
    text VARCHAR NOT NULL         -- An exact part of that page's text.
);

-- One line of text in a diagram.
CREATE TABLE text_lines (
    paper_id VARCHAR NOT NULL,  -- The paper.
    figure_id VARCHAR NOT NULL, -- The diagram.
    text VARCHAR NOT NULL,      -- What it says.
    origin VARCHAR NOT NULL,    -- pdf for the file's own text, or ocr.
    box DOUBLE[] NOT NULL,      -- Left, top, right, bottom, in the picture's pixels.
    angle INTEGER NOT NULL,     -- Anticlockwise, in degrees.
    confidence DOUBLE NOT NULL  -- From 0 to 1.
);

-- One region as the reader gave it, before the hierarchy merged and ordered them.
CREATE TABLE regions (
    paper_id VARCHAR NOT NULL,  -- The paper.
    figure_id VARCHAR NOT NULL, -- The diagram.
    type VARCHAR NOT NULL,      -- Branch, TextBlock, Icon, Image or Connector.
    text VARCHAR NOT NULL,      -- Its label or title.
    shape VARCHAR,              -- Null for free text.
    box DOUBLE[] NOT NULL,      -- Left, top, right, bottom, in the picture's pixels.
    confidence DOUBLE NOT NULL  -- From 0 to 1.
);

-- One node of a diagram's Visual Layout Hierarchy.
CREATE TABLE nodes (
    paper_id VARCHAR NOT NULL,    -- The paper.
    figure_id VARCHAR NOT NULL,   -- The diagram.
    node_id VARCHAR NOT NULL,     -- Unique in the diagram. It changes with the reader.
    position INTEGER NOT NULL,    -- Its place in reading order, from 0.
    parent_id VARCHAR,            -- The Branch that holds it; null for the root.
    type VARCHAR NOT NULL,        -- Branch, TextBlock, Icon, Image or Connector.
    text VARCHAR NOT NULL,        -- A unit's label, a Branch's title or a Connector's label.
    text_origin VARCHAR,          -- pdf for the file's own text, or ocr.
    box DOUBLE[] NOT NULL,        -- Left, top, right, bottom, in the picture's pixels.
    shape VARCHAR,                -- Null for free text.
    style VARCHAR,                -- Of the outline or line: solid, dashed or none.
    colour VARCHAR,               -- Of the fill, or of a Connector's line, as #rrggbb.
    description VARCHAR NOT NULL, -- From visual cues alone.
    confidence DOUBLE NOT NULL    -- From 0 to 1.
);

-- One connection that a Connector makes. A fork has several, a two-headed arrow two.
CREATE TABLE links (
    paper_id VARCHAR NOT NULL,  -- The paper.
    figure_id VARCHAR NOT NULL, -- The diagram.
    node_id VARCHAR NOT NULL,   -- The Connector.
    position INTEGER NOT NULL,  -- Its place among the Connector's links, from 0.
    source_id VARCHAR NOT NULL, -- The node that it starts at.
    target_id VARCHAR NOT NULL, -- The node that it ends at.
    directed BOOLEAN NOT NULL,  -- Whether it has an arrowhead.
    label VARCHAR NOT NULL,     -- The text along it.
    confidence DOUBLE NOT NULL, -- From 0 to 1.
    path DOUBLE[][] NOT NULL    -- The drawn route as x, y points; empty where unknown.
);

-- One part of the caption or body that is aligned with a node.
CREATE TABLE snippets (
    paper_id VARCHAR NOT NULL,    -- The paper.
    figure_id VARCHAR NOT NULL,   -- The diagram.
    node_id VARCHAR NOT NULL,     -- The node.
    position INTEGER NOT NULL,    -- Its place among the node's snippets, from 0.
    origin VARCHAR NOT NULL,      -- caption or body.
    page INTEGER NOT NULL,        -- The page that it is on.
    page_offset INTEGER NOT NULL, -- Where it starts in pages.text, in code points from 0.
    text VARCHAR NOT NULL         -- An exact part of that page's text.
);

-- One typed mention in a diagram's scene graph.
CREATE TABLE entities (
    paper_id VARCHAR NOT NULL,  -- The paper.
    figure_id VARCHAR NOT NULL, -- The diagram.
    entity_id VARCHAR NOT NULL, -- Unique in the diagram.
    position INTEGER NOT NULL,  -- Its place among the diagram's entities, from 0.
    node_id VARCHAR NOT NULL,   -- The node that it stands on.
    mention VARCHAR NOT NULL,   -- Verbatim, from the node's text or one of its snippets.
    type VARCHAR NOT NULL,      -- Tool, Material, Indicator, Method, Problem, Dataset or Value.
    canonical VARCHAR,          -- Shared by every mention of the same thing.
    confidence DOUBLE NOT NULL  -- From 0 to 1.
);

-- One relation between two entities of a diagram.
CREATE TABLE relations (
    paper_id VARCHAR NOT NULL,    -- The paper.
    figure_id VARCHAR NOT NULL,   -- The diagram.
    relation_id VARCHAR NOT NULL, -- Unique in the diagram.
    position INTEGER NOT NULL,    -- Its place among the diagram's relations, from 0.
    head_id VARCHAR NOT NULL,     -- The first entity.
    label VARCHAR NOT NULL,       -- Belong To, Used For, Measure, Produce, Precede, Equal To or Affect.
    tail_id VARCHAR NOT NULL,     -- The second entity.
    node_id VARCHAR NOT NULL,     -- The lowest common ancestor of the two entities' nodes.
    confidence DOUBLE NOT NULL    -- From 0 to 1.
);

-- One verbatim span behind an entity or a relation.
CREATE TABLE evidence (
    paper_id VARCHAR NOT NULL,    -- The paper.
    figure_id VARCHAR NOT NULL,   -- The diagram.
    claim_kind VARCHAR NOT NULL,  -- entity or relation.
    claim_id VARCHAR NOT NULL,    -- The entity_id or relation_id.
    position INTEGER NOT NULL,    -- Its place among the claim's evidence, from 0.
    node_id VARCHAR NOT NULL,     -- The node whose text holds the span.
    source VARCHAR NOT NULL,      -- Which text: ocr (the node's own), snippet or description.
    snippet INTEGER,              -- The snippet's position, where the source is one.
    span VARCHAR NOT NULL,        -- The exact words.
    char_offset INTEGER NOT NULL  -- Where they start in that text, in code points from 0.
);
