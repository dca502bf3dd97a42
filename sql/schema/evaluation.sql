-- The latest evaluation on one set of gold. MLflow keeps the earlier ones.
CREATE TABLE evaluations (
    gold VARCHAR NOT NULL,              -- The name of the gold's folder.
    fingerprint VARCHAR NOT NULL,       -- Of its files and pictures.
    labels VARCHAR NOT NULL,            -- Who made it: generated, model-labelled or annotated.
    diagrams INTEGER NOT NULL,          -- In the gold.
    questions INTEGER NOT NULL,         -- In the gold.
    min_overlap DOUBLE NOT NULL,        -- The IoU from which nodes were aligned.
    resamples INTEGER NOT NULL,         -- Of the bootstrap.
    seed BIGINT NOT NULL,               -- Of the bootstrap.
    bleu_signatures VARCHAR[] NOT NULL, -- sacreBLEU's, for answers without and with Chinese.
    reader VARCHAR NOT NULL,            -- Whose graphs the answerer was given.
    answerer VARCHAR NOT NULL,          -- offline, or vlm: and the model.
    answerer_usage MAP(VARCHAR, BIGINT) NOT NULL, -- The counts that model_usage describes.
    mlflow_run VARCHAR NOT NULL         -- The run's id.
);

-- One reader in an evaluation.
CREATE TABLE evaluated_readers (
    gold VARCHAR NOT NULL,              -- The evaluation.
    reader VARCHAR NOT NULL,            -- As it was named.
    version VARCHAR NOT NULL,           -- As a document's reader would read.
    unread INTEGER NOT NULL,            -- Diagrams that score 0 because nothing was read.
    usage MAP(VARCHAR, BIGINT) NOT NULL -- The counts that model_usage describes.
);

-- One figure of Table 1: a reader's mean on one metric.
CREATE TABLE reader_scores (
    gold VARCHAR NOT NULL,    -- The evaluation.
    reader VARCHAR NOT NULL,  -- As it was named.
    metric VARCHAR NOT NULL,  -- Such as node_f1, edge_f1, arrow_f1, sg_precision or ssg_f1.
    value DOUBLE,             -- The mean over diagrams; null where the gold cannot measure it.
    low DOUBLE,               -- Of its 95% bootstrap interval; null with under two diagrams.
    high DOUBLE,              -- Of the same interval.
    diagrams INTEGER NOT NULL -- On which it is defined.
);

-- A reader's score on one diagram and one metric.
CREATE TABLE diagram_scores (
    gold VARCHAR NOT NULL,     -- The evaluation.
    reader VARCHAR NOT NULL,   -- As it was named.
    diagram VARCHAR NOT NULL,  -- The stem of its gold file.
    language VARCHAR NOT NULL, -- en or zh.
    genre VARCHAR,             -- process, structural, interaction or composite.
    metric VARCHAR NOT NULL,   -- As in reader_scores.
    value DOUBLE NOT NULL,     -- From 0 to 1.
    unread VARCHAR             -- Why nothing was read, where nothing was.
);

-- One figure of Table 2: a setting's mean on one metric and category.
CREATE TABLE answer_scores (
    gold VARCHAR NOT NULL,     -- The evaluation.
    setting VARCHAR NOT NULL,  -- S1 to S15.
    image BOOLEAN NOT NULL,    -- Whether the picture was given.
    context BOOLEAN NOT NULL,  -- Whether the caption and the citing paragraphs were given.
    vlh BOOLEAN NOT NULL,      -- Whether the layout hierarchy was given.
    sg BOOLEAN NOT NULL,       -- Whether the bare triples were given.
    ssg BOOLEAN NOT NULL,      -- Whether the entities and relations on nodes were given.
    status VARCHAR NOT NULL,   -- run, or not run where it needs a model and none answered.
    metric VARCHAR NOT NULL,   -- bleu, rouge_l or exact_match.
    category VARCHAR NOT NULL, -- Q1 to Q4, or AVG for the mean of those.
    value DOUBLE,              -- From 0 to 1; null where it was not run or has no questions.
    low DOUBLE,                -- Of its 95% bootstrap interval; null with under two diagrams.
    high DOUBLE,               -- Of the same interval.
    questions INTEGER NOT NULL -- That were asked.
);

-- One question under one setting.
CREATE TABLE answers (
    gold VARCHAR NOT NULL,      -- The evaluation.
    setting VARCHAR NOT NULL,   -- S1 to S15.
    diagram VARCHAR NOT NULL,   -- The stem of its gold file.
    category VARCHAR NOT NULL,  -- Q1 to Q4.
    question VARCHAR NOT NULL,  -- As asked.
    reference VARCHAR NOT NULL, -- The gold's answer.
    answer VARCHAR,             -- Null where none was given.
    bleu DOUBLE NOT NULL,       -- From 0 to 1.
    rouge_l DOUBLE NOT NULL,    -- From 0 to 1.
    exact_match DOUBLE NOT NULL -- 0 or 1.
);
