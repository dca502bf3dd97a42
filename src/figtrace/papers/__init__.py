"""Captions, crops, screening, and the one list of stages that `parse` and the assets run."""
