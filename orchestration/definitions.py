"""The one factory for `Definitions`, so that the UI, the command line and tests run one graph."""

import dagster as dg

import assets
from orchestration.executors import executor_for
from orchestration.resources import HomeResource
from orchestration.selection import select_assets

# Every module of `assets/` is found by itself.
ASSETS = dg.load_assets_from_package_module(assets)
CHECKS = dg.load_asset_checks_from_package_module(assets)
SPECS = [spec for asset in ASSETS if isinstance(asset, dg.AssetsDefinition) for spec in asset.specs]
_JOB = "Builds its assets on what the home and its inbox hold. Finished work is not done again."


def build_definitions(home: HomeResource, selected: list[str] | None = None) -> dg.Definitions:
    """With a job for each group, or with only the job `figtrace_run` of the `selected` assets."""
    groups = sorted({spec.group_name or "" for spec in SPECS})
    jobs = {f"build_{group}": select_assets(SPECS, [group]).assets for group in groups}
    return dg.Definitions(
        assets=ASSETS,
        asset_checks=CHECKS,
        jobs=[
            dg.define_asset_job(name, dg.AssetSelection.assets(*keys), description=_JOB)
            for name, keys in ({"figtrace_run": selected} if selected else jobs).items()
            if keys
        ],
        resources={"home": home},
        executor=executor_for(home.build().settings),
    )
