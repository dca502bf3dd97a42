"""Labelled diagrams in random styles, as vector PDF and as bitmap, to train and score readers."""
