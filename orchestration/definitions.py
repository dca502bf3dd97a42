"""The one factory for `Definitions`, so that the UI, the command line and tests run one graph."""

from typing import Any

import dagster as dg

import assets
from figtrace.store.home import Home
from orchestration.dead_runs import dead_run_sensor
from orchestration.executors import executor_for
from orchestration.resources import HomeResource
from orchestration.schedules import RELEASE_ASSET, RELEASE_JOB, refresh_schedules
from orchestration.searches import fed_by_searches, search_definitions
from orchestration.selection import select_assets
from orchestration.sensors import inbox_sensors

# Every module of `assets/` is found by itself.
ASSETS = dg.load_assets_from_package_module(assets)
CHECKS = dg.load_asset_checks_from_package_module(assets)
SPECS = [spec for asset in ASSETS if isinstance(asset, dg.AssetsDefinition) for spec in asset.specs]
_JOB = "Builds its assets on what the home and its inbox hold. Finished work is not done again."


def build_definitions(home: HomeResource, selected: list[str] | None = None) -> dg.Definitions:
    """With all jobs, schedules and sensors, or only `figtrace_run` of the `selected` assets."""
    opened = home.build()
    saved = {} if selected else opened.settings.harvest.searches
    core = dg.Definitions(
        assets=fed_by_searches(ASSETS, saved),
        asset_checks=CHECKS,
        resources={"home": home},
        executor=executor_for(opened.settings),
    )
    if selected:
        return dg.Definitions.merge(core, dg.Definitions(jobs=[_job("figtrace_run", selected)]))
    timezone = opened.settings.schedules.timezone
    searches = [search_definitions(name, search, timezone) for name, search in saved.items()]
    return dg.Definitions.merge(core, _refresh(opened), *searches)


def _refresh(home: Home) -> dg.Definitions:
    groups = sorted({spec.group_name or "" for spec in SPECS})
    selections = {f"build_{group}": select_assets(SPECS, [group]).assets for group in groups}
    if any(spec.key == dg.AssetKey(RELEASE_ASSET) for spec in SPECS):
        selections[RELEASE_JOB] = [RELEASE_ASSET]
    jobs = {name: _job(name, keys) for name, keys in selections.items() if keys}
    return dg.Definitions(
        jobs=jobs.values(),
        schedules=refresh_schedules(home.settings.schedules, jobs),
        sensors=[*inbox_sensors(home, jobs), dead_run_sensor(home.path)],
    )


def _job(name: str, keys: list[str]) -> Any:  # Dagster does not export this type
    return dg.define_asset_job(name, dg.AssetSelection.assets(*keys), description=_JOB)
