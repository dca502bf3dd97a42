"""From several annotations of a diagram to one, or to the senior annotator's queue."""
