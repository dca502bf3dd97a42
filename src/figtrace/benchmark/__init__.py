"""Building a SciVSG benchmark: curation, annotation, agreement and adjudication."""
