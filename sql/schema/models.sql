-- A registered model's accuracy on a group of questions. Each model's newest version on the
-- data set is here, and MLflow keeps the earlier ones.
CREATE TABLE model_scores (
    model VARCHAR NOT NULL,       -- Its name in the registry.
    version INTEGER NOT NULL,     -- In the registry.
    fingerprint VARCHAR NOT NULL, -- Of the flowchart data set.
    split VARCHAR NOT NULL,       -- validation or test.
    subset VARCHAR NOT NULL,      -- overall, a category or a template.
    questions INTEGER NOT NULL,   -- That were asked.
    accuracy DOUBLE NOT NULL,     -- The share that was answered rightly.
    low DOUBLE NOT NULL,          -- Of the 95% interval.
    high DOUBLE NOT NULL,         -- Of the 95% interval.
    chance DOUBLE NOT NULL,       -- What guessing gets.
    mlflow_run VARCHAR NOT NULL   -- The run's id.
);
