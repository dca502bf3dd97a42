-- One paper that a harvest met at one source, whether or not it was downloaded.
CREATE TABLE paper_sources (
    paper_id VARCHAR,            -- SHA-256 of its PDF; null unless it was harvested.
    source VARCHAR NOT NULL,     -- arxiv, openalex or ieee.
    source_id VARCHAR NOT NULL,  -- Its id there, without a version.
    version VARCHAR,             -- Such as v2 on arXiv, and publishedVersion elsewhere.
    title VARCHAR NOT NULL,      -- As the source gives it.
    authors VARCHAR[] NOT NULL,  -- In order.
    published DATE,              -- On arXiv, when the first version was submitted.
    doi VARCHAR,                 -- Bare, and in lower case.
    arxiv_id VARCHAR,            -- Where it is on arXiv too.
    url VARCHAR,                 -- Its page for people.
    licence VARCHAR,             -- The address of this copy's licence; null where it is unknown.
    language VARCHAR,            -- OpenAlex's guess, from the title and abstract.
    categories VARCHAR[] NOT NULL, -- arXiv's, the primary one first.
    status VARCHAR NOT NULL,     -- harvested, skipped or failed.
    reason VARCHAR,              -- Why it was left out: a screening rule's name, duplicate, closed, not_pdf and so on.
    message VARCHAR              -- The reason, in words.
);
