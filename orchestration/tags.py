"""Tags by which assets and ops say how they are to be run."""

# On an op that starts a process for each core itself: only one such step runs at a time.
USES_EVERY_CORE = {"figtrace/cores": "all"}

# On an asset that takes hours: it runs only when it is selected by its own name.
ON_DEMAND = {"figtrace/on_demand": "true"}

# On an asset, with the name of the extra that it needs: without that, it is skipped.
EXTRA = "figtrace/extra"

# On an op that trains: in a cluster, only workers of this queue take it.
ON_GPU_QUEUE = {"dagster-celery/queue": "gpu"}
