-- What one stage asked of a vision-language model for one diagram.
CREATE TABLE model_usage (
    paper_id VARCHAR NOT NULL,          -- The paper.
    figure_id VARCHAR NOT NULL,         -- The diagram.
    stage VARCHAR NOT NULL,             -- regions or scene_graph.
    requests INTEGER NOT NULL,          -- That the model replied to, repairs included.
    cached INTEGER NOT NULL,            -- Replies taken from the cache, which cost nothing.
    retries INTEGER NOT NULL,           -- Requests repeated because the server was busy or away.
    repairs INTEGER NOT NULL,           -- Replies asked for again, with their error.
    failures INTEGER NOT NULL,          -- Prompts that got no usable reply in the end.
    prompt_tokens BIGINT NOT NULL,      -- As the server counted them.
    completion_tokens BIGINT NOT NULL,  -- As the server counted them.
    dropped_claims INTEGER NOT NULL     -- Claims that their source does not bear out, never stored.
);
