import dagster as dg

from assets import flowcharts
from figtrace.flowcharts import read_summary
from figtrace.report import Plot, ReportSection
from orchestration.resources import HomeResource


def test_the_group_builds_checks_and_plots_and_does_nothing_twice(tmp_path):
    (tmp_path / "figtrace.toml").write_text("[flowcharts]\ncharts = 36\nshard_charts = 20")
    assets = dg.load_assets_from_modules([flowcharts])
    resources = {"home": HomeResource(path=str(tmp_path))}

    def metadata(result):
        events = result.get_asset_materialization_events()
        return {e.asset_key.to_user_string(): e.materialization.metadata for e in events}

    result = dg.materialize(assets, resources=resources)
    built = metadata(result)
    assert built["flowchart_charts"]["charts drawn"].value == 36
    questions = built["flowchart_questions"]
    summary = read_summary(tmp_path / "flowcharts" / "demo")
    assert questions["dagster/row_count"].value == summary.questions > 0
    assert "data:image/png" in questions["Answers by template"].value
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True] * 4

    (kept,) = tmp_path.glob("store/sections/flowcharts.json")
    blocks = ReportSection.model_validate_json(kept.read_bytes()).blocks
    assert sum(isinstance(block, Plot) for block in blocks) == 3
    assert built["flowchart_report"]["path"].value == str(tmp_path / "report" / "index.html")

    again = dg.materialize(assets, resources=resources, selection=["flowchart_charts"])
    assert metadata(again)["flowchart_charts"]["charts drawn"].value == 0
