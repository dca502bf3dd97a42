"""A cluster's servers, and what its runs and workers tell each other through Redis."""
