"""The group `models`."""

import dagster as dg

from figtrace.store.home import Home
from orchestration.tags import EXTRA, ON_DEMAND, USES_EVERY_CORE


@dg.asset(
    group_name="models",
    kinds={"pytorch", "mlflow"},
    tags=ON_DEMAND | {EXTRA: "train"},
    op_tags=USES_EVERY_CORE,
)
def marks_network(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
) -> dg.MaterializeResult:
    """The reader's network as ONNX, trained on generated diagrams alone.

    The profile `paper` is the recipe of the network that ships. Training never replaces that one.
    """
    from figtrace.models.marks.recording import train_and_record

    trained = train_and_record(home, {"dagster_run": context.run.run_id}, context.log.info)
    return dg.MaterializeResult(
        metadata={
            "path": dg.MetadataValue.path(trained.path),
            "bytes": trained.path.stat().st_size,
            "mlflow run": trained.run_id,
            **trained.scores,
        }
    )
