-- One annotator's latest work on one figure.
CREATE TABLE annotations (
    figure_id VARCHAR NOT NULL, -- The figure. It stays here when its paper is removed.
    annotator VARCHAR NOT NULL, -- As Label Studio or --annotator names them.
    labels VARCHAR NOT NULL,    -- annotated (by people), simulated, model-labelled or generated.
    role VARCHAR NOT NULL,      -- annotator, or senior where it settles the figure.
    blind BOOLEAN NOT NULL,     -- Whether its task came with nothing filled in.
    source VARCHAR NOT NULL,    -- The name of the imported file.
    original VARCHAR NOT NULL,  -- SHA-256 of that file.
    regions INTEGER NOT NULL,   -- As drawn.
    entities INTEGER NOT NULL,  -- As drawn.
    relations INTEGER NOT NULL, -- As drawn.
    questions INTEGER NOT NULL, -- As written.
    sound BOOLEAN NOT NULL      -- Whether it passes the checks, and so can become gold.
);

-- One thing for an annotator to mend.
CREATE TABLE annotation_faults (
    source VARCHAR NOT NULL, -- The name of the imported file.
    figure_id VARCHAR,       -- Null for a row of a sheet that could not be read.
    annotator VARCHAR,       -- Null for a sheet that names nobody.
    region VARCHAR,          -- Its id in that file, where the fault is a region's.
    rule VARCHAR NOT NULL,   -- tree, containment, type, connector, evidence, question or format.
    message VARCHAR NOT NULL -- What is wrong, in words.
);

-- Annotators' agreement: overall, or for one pair, genre or language.
CREATE TABLE agreement (
    grouped_by VARCHAR NOT NULL,      -- overall, pair, genre or language.
    name VARCHAR NOT NULL,            -- The pair, genre or language.
    simulated BOOLEAN NOT NULL,       -- Whether the annotators are simulated.
    box_iou DOUBLE,                   -- The mean over optimally matched boxes.
    node_type DOUBLE,                 -- The share of matched boxes with one type.
    entity_f1 DOUBLE,                 -- Over unique pairs of mention and type.
    relation_f1 DOUBLE,               -- Over triples.
    arrow_f1 DOUBLE,                  -- Over arrows between matched boxes.
    cohens_kappa DOUBLE,              -- Of node types; null where only one type occurs.
    krippendorffs_alpha DOUBLE,       -- Of node types, nominal.
    matched_boxes INTEGER NOT NULL,   -- Pairs of boxes.
    unmatched_boxes INTEGER NOT NULL, -- Boxes that only one of two annotators drew.
    diagrams INTEGER NOT NULL,        -- With two or more annotations.
    comparisons INTEGER NOT NULL      -- Pairs of annotations.
);

-- One point on which a figure's annotators differ.
CREATE TABLE disagreements (
    figure_id VARCHAR NOT NULL,    -- The figure.
    number INTEGER NOT NULL,       -- As in the report and the senior annotator's task, from 1.
    kind VARCHAR NOT NULL,         -- region, box, type, text, module, entity, arrow, relation or check.
    subject VARCHAR NOT NULL,      -- The region or regions.
    annotators VARCHAR[] NOT NULL, -- Who annotated the figure.
    views VARCHAR[] NOT NULL,      -- What each of them has.
    decided BOOLEAN NOT NULL,      -- False while it is in the queue.
    simulated BOOLEAN NOT NULL     -- Whether the annotators are simulated.
);

-- One diagram that has become gold.
CREATE TABLE gold (
    figure_id VARCHAR NOT NULL,     -- The figure, and the stem of its gold file.
    paper_id VARCHAR,               -- Null for gold that was imported without its paper.
    labels VARCHAR NOT NULL,        -- annotated (by people), simulated, model-labelled or generated.
    language VARCHAR NOT NULL,      -- en or zh.
    genre VARCHAR,                  -- process, structural, interaction or composite.
    method VARCHAR NOT NULL,        -- agreed, adjudicated, or single where it is one annotation.
    annotators VARCHAR[] NOT NULL,  -- Who annotated it independently.
    blind BOOLEAN,                  -- Whether none of them was shown the reader's suggestions.
    adjudicator VARCHAR,            -- Who settled it.
    decided_at VARCHAR,             -- When, in ISO 8601.
    disagreements INTEGER NOT NULL, -- Between the annotators.
    originals VARCHAR[] NOT NULL,   -- SHA-256 of each imported file that it rests on.
    nodes INTEGER NOT NULL,         -- With the root.
    entities INTEGER NOT NULL,      -- In its scene graph.
    relations INTEGER NOT NULL,     -- In its scene graph.
    questions INTEGER NOT NULL      -- That were verified.
);

-- One question about a gold diagram, verified or not.
CREATE TABLE gold_questions (
    figure_id VARCHAR NOT NULL, -- The figure.
    labels VARCHAR NOT NULL,    -- As in gold.
    category VARCHAR NOT NULL,  -- Q1 to Q4.
    question VARCHAR NOT NULL,  -- As written.
    answer VARCHAR NOT NULL,    -- As written.
    evidence VARCHAR NOT NULL,  -- The span that its author gave, or empty.
    module VARCHAR NOT NULL,    -- The module that its author gave, or empty.
    author VARCHAR,             -- Null for a sheet that names nobody.
    source VARCHAR NOT NULL,    -- The imported file, and a sheet's row.
    verified BOOLEAN NOT NULL,  -- Whether it passes Table B.2's rule, and so is in the gold.
    cause VARCHAR               -- Why it does not.
);
