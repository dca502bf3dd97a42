"""The one fan-out: plan shards, work one shard a step, collect."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import dagster as dg

from figtrace.store.home import Home

Shard = TypeVar("Shard")
Result = TypeVar("Result")

# Progress bars count these entries of the event log against the total that the plan gives.
ITEM_DONE = "Done: "
ITEM_COUNT = "items"


def sharded_asset(
    *,
    name: str,
    group: str,
    description: str,
    plan: Callable[[Home], Sequence[Shard]],
    work: Callable[[Home, Shard, Callable[[str], None]], Result],
    collect: Callable[[Home, list[Result]], Mapping[str, Any]],
    items: Callable[[Shard], int] = lambda shard: 1,
    deps: Sequence[str] = (),
    metadata: Mapping[str, Any] | None = None,
    kinds: set[str] | None = None,
    work_tags: Mapping[str, str] | None = None,
) -> dg.AssetsDefinition:
    """A graph-backed asset.

    `plan` lists the shards that are not finished yet. `work` finishes one, writes it to the home,
    and calls its third argument with a few words for each of the shard's `items`. `collect` runs
    even when there was no shard, and returns the materialisation's metadata. Shards and results
    are pickled between steps, so keep them small.
    """
    needs_home = {"home"}

    @dg.op(
        name=f"{name}_plan",
        ins={dep: dg.In(dg.Nothing) for dep in deps},
        out=dg.DynamicOut(),
        required_resource_keys=needs_home,
    )
    def plan_shards(context: dg.OpExecutionContext) -> Iterator[dg.DynamicOutput[Any]]:
        for number, shard in enumerate(plan(context.resources.home)):
            yield dg.DynamicOutput(shard, str(number), metadata={ITEM_COUNT: items(shard)})

    @dg.op(name=f"{name}_work", required_resource_keys=needs_home, tags=work_tags)
    def work_shard(context: dg.OpExecutionContext, shard: Any) -> Any:
        return work(context.resources.home, shard, lambda item: context.log.info(ITEM_DONE + item))

    @dg.op(name=f"{name}_collect", required_resource_keys=needs_home, out=dg.Out(dg.Nothing))
    def collect_shards(context: dg.OpExecutionContext, results: list[Any]) -> dg.Output[None]:
        return dg.Output(None, metadata=collect(context.resources.home, results))

    def wire(**upstream: Any) -> Any:
        return collect_shards(plan_shards(**upstream).map(work_shard).collect())

    return dg.AssetsDefinition.from_graph(
        dg.graph(name=name, description=description, ins={dep: dg.GraphIn() for dep in deps})(wire),
        keys_by_input_name={dep: dg.AssetKey(dep) for dep in deps},
        keys_by_output_name={"result": dg.AssetKey(name)},
        group_name=group,
        descriptions_by_output_name={"result": description},
        metadata_by_output_name={"result": dict(metadata or {})},
        tags_by_output_name={"result": {f"dagster/kind/{kind}": "" for kind in kinds or ()}},
    )
