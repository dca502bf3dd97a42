"""Dagster ops behind graph-backed assets."""
