-- One candidate for the benchmark, with its verdict. Every figure of kind diagram is one.
CREATE TABLE curation (
    paper_id VARCHAR NOT NULL,  -- The paper.
    figure_id VARCHAR NOT NULL, -- The diagram.
    genre VARCHAR NOT NULL,     -- As it was when the diagram was first kept, or else as it is now.
    language VARCHAR NOT NULL,  -- en or zh, likewise.
    score DOUBLE NOT NULL,      -- The mean of its four quality scores. The highest go first.
    verdict VARCHAR NOT NULL,   -- kept, or why not: unreadable, resolution, boundaries, order, context, duplicate or quota.
    reason VARCHAR NOT NULL,    -- The verdict in words.
    duplicate_of VARCHAR,       -- The kept diagram that it repeats.
    split VARCHAR               -- Of a kept diagram: train, validation or test. A paper is in one split.
);
