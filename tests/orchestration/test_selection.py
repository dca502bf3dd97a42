import dagster as dg

from orchestration import selection
from orchestration.selection import select_assets
from orchestration.tags import EXTRA, ON_DEMAND

SPECS = [
    dg.AssetSpec("figures", group_name="papers"),
    dg.AssetSpec("baseline", group_name="models", tags={EXTRA: "train"}),
    dg.AssetSpec("network", group_name="models", tags=ON_DEMAND),
]


def test_an_asset_on_demand_runs_only_by_its_own_name(monkeypatch):
    monkeypatch.setattr(selection, "find_spec", lambda module: True)
    assert select_assets(SPECS, []).assets == ["figures", "baseline"]
    assert select_assets(SPECS, ["models"]).assets == ["baseline"]
    assert select_assets(SPECS, ["network"]).assets == ["network"]


def test_a_group_without_its_extra_is_skipped_with_the_way_to_get_it(monkeypatch):
    monkeypatch.setattr(selection, "find_spec", lambda module: None)
    assets, (line,) = select_assets(SPECS, [])
    assert assets == ["figures"]
    assert line.startswith("Skipped models") and "[train]" in line
