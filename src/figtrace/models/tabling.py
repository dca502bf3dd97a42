"""The table `model_scores`."""

from collections.abc import Sequence

from figtrace.models.registry import Registered
from figtrace.store.home import Home
from figtrace.store.kept_tables import keep_tables
from figtrace.store.publish import publish
from figtrace.store.tables import Row

TABLE = "model_scores"


def publish_scores(home: Home, models: Sequence[Registered]) -> list[Row]:
    rows = [
        {
            "model": model.name,
            "version": model.version,
            "fingerprint": model.outcome.fingerprint,
            "split": split,
            "subset": subset,
            **dict(score),
            "mlflow_run": model.run_id,
        }
        for model in models
        for split in ("test", "validation")
        for subset, score in getattr(model.outcome, split).items()
    ]
    keep_tables(home, TABLE, {TABLE: rows})
    publish(home)
    return rows
