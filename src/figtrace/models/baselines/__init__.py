"""The three baselines of FlowchartQA. Nothing here imports Dagster, MLflow or DuckDB."""
