"""Saved searches, schedules and sensors: evaluated in process, and under the real daemon."""

import os
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest

from figtrace.cli.servers import free_port
from figtrace.papers.intake import take_in
from figtrace.settings import UsageError
from figtrace.sources.arrivals import has_arrived
from figtrace.store.database import open_database
from figtrace.store.documents import select
from figtrace.store.home import Home
from orchestration.definitions import build_definitions
from orchestration.resources import HomeResource
from orchestration.sensors import inbox_sensors
from tests.sources.services import CC_BY, Paper, serving

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
SETTINGS = """
workers.jobs = 1
schedules = {{quiet_seconds = 0.05, sensor_seconds = 5, flowcharts = "0 2 * * 1"}}
harvest.arxiv = {{base_url = "{url}", seconds_between = 0}}
harvest.searches.vision = {{query = "cat:cs.CV", since = 2026-01-02, cron = "* * * * *"}}
"""
HARVESTED = (
    "SELECT source_id, licence, count(*) AS diagrams FROM paper_sources JOIN figures"
    " USING (paper_id) WHERE kind = 'diagram' GROUP BY ALL"
)


@pytest.fixture
def arxiv(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with serving() as running:
        yield running


@pytest.fixture
def home(arxiv, tmp_path):
    (folder := tmp_path / "home").mkdir()
    (folder / "figtrace.toml").write_text(SETTINGS.format(url=arxiv.url))
    return Home.create(folder)


@pytest.fixture
def instance():
    with dg.DagsterInstance.ephemeral() as opened:
        yield opened


def definitions_of(home):
    return build_definitions(HomeResource(path=str(home.path)))


def query(home, text):
    with open_database(home) as database:
        return select(database, text)


def ticks_of(sensor, instance):
    cursor = None

    def tick():
        nonlocal cursor
        time.sleep(0.06)  # the files' quiet time
        result = sensor(dg.build_sensor_context(instance, cursor=cursor))
        cursor = result.cursor or cursor
        return result.run_requests or []

    return tick


def test_a_tick_catches_up_and_the_sensor_brings_its_papers_to_the_database(
    arxiv, home, instance, write_paper, tmp_path
):
    pdf = write_paper(tmp_path / "paper.pdf").read_bytes()
    arxiv.papers = [Paper("2601.00001", "2026-01-03T23:59", pdf=pdf)]
    arxiv.papers.append(Paper("2601.00002", "2026-01-01T12:00"))  # before the search's first day
    definitions = definitions_of(home)
    repository = definitions.get_repository_def()

    def added_by_day():
        at = datetime(2026, 1, 5, 6, tzinfo=UTC)
        context = dg.build_schedule_context(instance, at, repository_def=repository)
        schedule = repository.get_schedule_def("harvest_vision_schedule")
        (request,) = schedule.evaluate_tick(context).run_requests
        result = repository.get_job("harvest_vision").execute_in_process(
            request.run_config | QUIET, instance, request.partition_key
        )
        reports = [event.materialization for event in result.get_asset_materialization_events()]
        return {report.partition: report.metadata["papers added"].value for report in reports}

    assert added_by_day() == {"2026-01-02": 0, "2026-01-03": 1, "2026-01-04": 0}
    tick = ticks_of(repository.get_sensor_def("papers_inbox"), instance)
    (request,) = tick()
    arxiv.requests.clear()
    repository.get_job("build_papers").execute_in_process(request.run_config | QUIET, instance)
    assert not arxiv.requests
    assert query(home, HARVESTED) == [{"source_id": "2601.00001", "licence": CC_BY, "diagrams": 1}]
    assert query(home, "SELECT source FROM files") == [{"source": "2601.00001v1.pdf"}]
    assert set(added_by_day().values()) == {0}
    assert not tick()


def test_a_backfill_harvests_its_own_day_only(arxiv, home, instance):
    arxiv.papers = [Paper(f"2601.0000{day}", f"2026-01-0{day}T00:00") for day in (2, 3, 4)]
    job = definitions_of(home).resolve_job_def("harvest_vision")
    job.execute_in_process(QUIET, instance, "2026-01-03")
    assert [file.name for file in home.inbox.rglob("*.pdf")] == ["2601.00003v1.pdf"]
    assert instance.get_materialized_partitions(dg.AssetKey("search_vision")) == {"2026-01-03"}


def test_materialize_all_leaves_searches_out_and_schedules_are_off_unless_set(home):
    repository = definitions_of(home).get_repository_def()
    graph, search = repository.asset_graph, dg.AssetKey("search_vision")
    assert search in graph.get(dg.AssetKey("papers")).parent_keys
    assert not any(graph.get(key).is_partitioned for key in graph.materializable_asset_keys)
    running = {s.name for s in repository.schedule_defs if s.default_status.name == "RUNNING"}
    assert running == {"harvest_vision_schedule", "flowcharts_schedule"}


def test_the_inbox_sensor_waits_for_a_whole_file_and_launches_once(home, instance):
    (sensor,) = inbox_sensors(home, ["build_papers"])
    patient = Home.open(home.path, {"schedules.quiet_seconds": 600})
    (file := home.inbox / "a.pdf").write_bytes(b"%PDF-1.4 \n%%EOF")
    os.utime(file, (0, 0))  # as `cp -p` leaves it
    assert not ticks_of(inbox_sensors(patient, ["build_papers"])[0], instance)()
    assert take_in(home, quiet_seconds=600) == []
    tick = ticks_of(sensor, instance)
    assert len(tick()) == 1
    assert not tick()
    take_in(home)
    assert not ticks_of(sensor, instance)()


def test_a_stalled_copy_of_a_pdf_is_given_longer(tmp_path, monkeypatch):
    (file := tmp_path / "a.pdf").write_bytes(b"%PDF-1.4 so far")
    now = time.time()
    for later, arrived in ((20, False), (700, True)):
        monkeypatch.setattr("time.time", lambda later=later: now + later)
        assert has_arrived(file, 15) == arrived


def test_the_annotation_sensor_launches_once_for_each_new_export(home, instance):
    tick = ticks_of(inbox_sensors(home, ["build_annotation"])[0], instance)
    assert not tick()
    (folder := home.path / "annotations" / "inbox").mkdir(parents=True, exist_ok=True)
    (folder / "a.json.crdownload").write_text("[")
    assert not tick()
    for name in ("a.json", "b.json"):
        (folder / name).write_text("[]")
        assert [len(tick()), len(tick())] == [1, 0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('schedules.models = "0 25 * * *"', "minute, hour"),
        ('schedules.timezone = "Mars"', "Europe/Paris"),
        ('harvest.searches.a = {query = "q", since = 20260101}', "should be a date"),
        ("harvest.searches.a = {since = 2026-01-01}", "needs a query"),
        ('harvest.searches.a = {qurey = "q", since = 2026-01-01}', "mean harvest.searches.a.query"),
        ('harvest.searches.a-b = {query = "q", since = 2026-01-01}', "underscores"),
        ('harvest.screen.languages = "zh"', "list in brackets"),
        ('harvest.ieee.key_variable = "abc123"', "never the key$"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, said):
    (tmp_path / "figtrace.toml").write_text(text)
    with pytest.raises(UsageError, match=said):
        Home.open(tmp_path)


@pytest.mark.skipif(
    not os.environ.get("FIGTRACE_TEST_DAEMON"),
    reason="it waits minutes for real ticks; set FIGTRACE_TEST_DAEMON=1",
)
def test_with_the_real_daemon_one_tick_adds_diagrams_and_the_next_nothing(
    arxiv, home, write_paper, tmp_path
):
    submitted = f"{datetime.now(UTC) - timedelta(2):%F}T12:00"
    pdf = write_paper(tmp_path / "paper.pdf").read_bytes()
    arxiv.papers = [Paper("2601.00001", submitted, pdf=pdf)]
    port = str(free_port())
    ui = subprocess.Popen(
        [sys.executable, "-m", "figtrace.cli", "ui", "--home", home.path, "--port", port]
    )

    def wait_for(condition):
        deadline = time.monotonic() + 900
        while not condition():
            assert ui.poll() is None and time.monotonic() < deadline
            time.sleep(2)

    try:
        wait_for(lambda: arxiv.requests)
        with dg.DagsterInstance.from_config(str(home.path / "dagster")) as instance:

            def runs(job, *statuses):
                return len(
                    instance.get_run_ids(dg.RunsFilter(job_name=job, statuses=statuses or None))
                )

            done = dg.DagsterRunStatus.SUCCESS
            wait_for(lambda: runs("build_papers", done))
            published, ticks = home.database.stat().st_mtime_ns, runs("harvest_vision", done)
            wait_for(lambda: runs("harvest_vision", done) > ticks)
            assert runs("build_papers") == 1
    finally:
        ui.send_signal(signal.SIGINT)
        ui.wait(120)
    assert query(home, HARVESTED) == [{"source_id": "2601.00001", "licence": CC_BY, "diagrams": 1}]
    assert home.database.stat().st_mtime_ns == published
    assert len(arxiv.asked("/pdf")) == 1
