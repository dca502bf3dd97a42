# What a cluster adds to a home's Dagster settings. figtrace joins three things into
# dagster/cluster/dagster.yaml: this file, the home's own dagster/dagster.yaml, whose keys win,
# and `storage`, which is dagster-postgres at the address in cluster.postgres.
telemetry:
  enabled: false
# One run works in a home at a time. The others wait here, in order, and cost no process.
concurrency:
  runs:
    max_concurrent_runs: 1
run_monitoring:
  enabled: true
  start_timeout_seconds: 600
  cancel_timeout_seconds: 180
# Sensors tick every minute or so, for as long as the daemon runs.
retention:
  schedule:
    purge_after_days: 365
  sensor:
    purge_after_days:
      skipped: 7
      failure: 90
      success: 365
