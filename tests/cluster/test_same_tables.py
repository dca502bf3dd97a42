"""The group `papers` on two Celery workers, one of which is killed, beside the embedded run."""

import re

import dagster as dg
from PIL import Image

from figtrace.settings import bundled
from figtrace.store.database import open_database
from figtrace.store.documents import select
from figtrace.store.home import Home
from figtrace.store.tables import declared_tables
from orchestration.instance import instance_folder

ONE_JOB = "[workers]\njobs = 1\n"
PAPERS = 20  # two shards for each stage


def tables_of(home):
    """Every table, less the columns that tell when something was done."""
    with open_database(Home.open(home)) as database:
        return {
            name: [
                {column: value for column, value in row.items() if not column.endswith("_at")}
                for row in select(database, f"FROM {name} ORDER BY ALL")
            ]
            for name in declared_tables()
        }


def test_two_workers_give_the_embedded_tables_though_one_is_killed(
    servers, command, wait_for_end, write_paper, tmp_path
):
    inputs, embedded, shared = tmp_path / "in", tmp_path / "embedded", tmp_path / "shared home"
    for number in range(PAPERS - 2):
        write_paper(inputs / f"{number}.pdf", ("Tokenizer", f"Encoder {number}", "Classifier"))
    with Image.open(bundled("samples", "papers", "sample-lake-feedback.png")) as picture:
        for side in (500, 480):
            picture.thumbnail((side, side))
            picture.save(inputs / f"0-{side}.png")
    (inputs / "login.pdf").write_text("<html>Sign in</html>")
    for home, settings in ((embedded, ""), (shared, servers.settings(silence_seconds=8))):
        home.mkdir()
        (home / "figtrace.toml").write_text(ONE_JOB + settings)

    reference = command("run", inputs, "--home", embedded)
    workers = [command("worker", "--home", shared) for _ in range(2)]
    for worker in workers:
        worker.until_it_says("takes steps for")
    run = command("run", inputs, "--home", shared)

    with dg.DagsterInstance.from_config(str(instance_folder(Home.open(shared)))) as instance:

        def log():
            return [entry for one in instance.get_run_ids() for entry in instance.all_logs(one)]

        def half_done():
            """When one picture's text is read, the other's takes a second or more."""
            if any("text_work" in worker.said for worker in workers):
                done = [e.step_key for e in log() if e.user_message.startswith("Done: 0-")]
                return next((key for key in done if "text_work" in key), None)
            return None

        step = run.until(half_done, "the middle of a shard")
        (victim,) = [worker for worker in workers if step in worker.said]
        family = victim.family()
        victim.process.kill()

        assert run.wait() == 1, run.said  # for login.pdf
        (recorded,) = instance.get_runs()
        events = log()

    assert recorded.is_success
    loss = rf"worker {victim.process.pid}@\S+ went silent during {re.escape(step)}"
    assert re.search(loss, run.said), run.said
    started = [e.step_key for e in events if e.dagster_event and e.dagster_event.is_step_start]
    assert [key for key in set(started) if started.count(key) > 1] == [step]
    assert all("_work[" in worker.said for worker in workers)
    wait_for_end(family)

    assert reference.wait() == 1, reference.said
    expected = tables_of(embedded)
    assert (len(expected["papers"]), len(expected["failures"])) == (PAPERS, 1)
    assert expected["relations"]
    assert tables_of(shared) == expected

    (survivor,) = set(workers) - {victim}
    survivor.process.terminate()
    assert survivor.wait() == 0, survivor.said
    shown = [path.read_bytes() for path in shared.rglob("*") if path.is_file()]
    shown += [service.said.encode() for service in (run, *workers)]
    shown += [dg.serialize_value([recorded, *events]).encode()]
    assert all("s3cret" in password for password in servers.passwords)
    assert not any(b"s3cret" in content for content in shown)
