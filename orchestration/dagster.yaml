# The settings of this home's Dagster instance. figtrace writes this file once, and never again.
telemetry:
  enabled: false
nux:
  enabled: false
# The first start after installing compiles every library, which is slow on a busy machine.
code_servers:
  local_startup_timeout: 600
# Capturing output would take the terminal from the progress bars. Steps log as events.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
# Without it, each step's process prints its start to the terminal. Events are stored at any level.
python_logs:
  python_log_level: INFO
