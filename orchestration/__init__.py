"""Dagster's definitions: resources, jobs and executors."""
