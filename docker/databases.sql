-- Dagster and MLflow each have a table named `runs`, so each gets a database.
CREATE DATABASE figtrace_mlflow;
