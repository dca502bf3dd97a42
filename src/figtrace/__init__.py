"""figtrace: the diagrams in scientific papers, as graphs with traceable evidence."""

import os

# Set before any dependency is imported, which is when they read these.
for _name in ("DAGSTER", "MLFLOW", "ORT", "HF_HUB"):
    os.environ.setdefault(f"{_name}_DISABLE_TELEMETRY", "1" if _name != "MLFLOW" else "true")
os.environ.setdefault("GX_ANALYTICS_ENABLED", "false")
