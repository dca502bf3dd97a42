"""Building the group `papers` in this process, and looking at what it did."""

from figtrace.papers.stages import STAGES
from figtrace.store.database import open_database
from figtrace.store.documents import select
from figtrace.store.home import Home
from orchestration.definitions import SPECS, build_definitions
from orchestration.resources import HomeResource
from orchestration.selection import select_assets

GROUP = select_assets(SPECS, ["papers"]).assets
NOTHING = {stage.name: 0 for stage in STAGES} | {"tables": 0}


def build(home, *inputs, assets=GROUP, **options):
    config = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    if inputs or options:
        config["ops"] = {"papers": {"config": {"inputs": list(map(str, inputs)), **options}}}
    definitions = build_definitions(HomeResource(path=str(home), jobs=1), assets)
    job = definitions.resolve_job_def("figtrace_run")
    return job.execute_in_process(config, raise_on_error=False)


def metadata(result):
    assert result.success, [event.message for event in result.get_step_failure_events()]
    events = result.get_asset_materialization_events()
    return {event.asset_key.path[0]: event.materialization.metadata for event in events}


def worked(result):
    return {name: metadata(result)[name]["papers worked"].value for name in NOTHING}


def query(home, text):
    with open_database(Home.open(home)) as database:
        return select(database, text)
