"""Checking the current table shards, one at a time, and remembering what passed."""

from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from figtrace.settings import bundled
from figtrace.store.atomic import write_atomically
from figtrace.store.data_docs import batch_of
from figtrace.store.engine import as_literal_path, connect
from figtrace.store.home import Home
from figtrace.store.invariants import Invariant, Rule, invariants
from figtrace.store.keys import file_sha256, key_of
from figtrace.store.suites import CheckResult, run_suite
from figtrace.store.table_shards import current_shards

if TYPE_CHECKING:
    from great_expectations.expectations.expectation import Expectation

_RESULTS = TypeAdapter(list[CheckResult])


def check_tables(home: Home) -> list[CheckResult]:
    """One result for each invariant, over every current shard."""
    suites = invariants(home.settings)
    totals = [CheckResult(suite=suite.name, rows=0) for suite in suites]
    for shard in _checked_shards(home):
        for total, result in zip(totals, _remembered(home, shard, suites), strict=True):
            total.rows += result.rows
            total.breaches += [b.model_copy(update={"where": str(shard)}) for b in result.breaches]
    return totals


def superseded_check_files(home: Home) -> list[Path]:
    """Remembered results and Data Docs pages of shards that are not current."""
    suites, shards = invariants(home.settings), _checked_shards(home)
    memos = set(home.store.glob("checks/*.json")) - {_memo(home, s, suites) for s in shards}
    names = {shard.name for shard in shards}
    pages = [page for suite in suites for page in (home.data_docs / suite.name).glob("*.html")]
    return [*memos, *(page for page in pages if batch_of(page) not in names)]


def _checked_shards(home: Home) -> list[Path]:
    return [shard for shard in current_shards(home) if (shard / "nodes.parquet").exists()]


def _memo(home: Home, shard: Path, suites: tuple[Invariant, ...]) -> Path:
    """Keyed by the files' content and the checks themselves, so that any change checks again."""
    files = [*sorted(shard.glob("*.parquet")), *sorted(bundled("sql", "checks").glob("*.sql"))]
    return home.store / "checks" / f"{key_of(suites, [file_sha256(f) for f in files])}.json"


def _remembered(home: Home, shard: Path, suites: tuple[Invariant, ...]) -> list[CheckResult]:
    memo = _memo(home, shard, suites)
    try:
        return _RESULTS.validate_json(memo.read_bytes())
    except (FileNotFoundError, ValidationError):
        results = _check_shard(shard, suites, home.data_docs)
    if all(result.passed for result in results):
        write_atomically(memo, _RESULTS.dump_json(results))
    return results


def _check_shard(shard: Path, suites: tuple[Invariant, ...], docs: Path) -> list[CheckResult]:
    with connect() as database:
        for file in shard.glob("*.parquet"):
            database.read_parquet(as_literal_path(file)).create_view(file.stem)
        database.execute(_query("ancestry"))
        return [
            run_suite(
                suite.name,
                database.sql(_query(suite.name)).df(),
                [_expectation(rule) for rule in suite.rules],
                row_id="row_id",
                docs=docs,
                batch=shard.name,
            )
            for suite in suites
        ]


def _query(name: str) -> str:
    return bundled("sql", "checks", f"{name}.sql").read_text("utf-8")


def _expectation(rule: Rule) -> "Expectation":
    import great_expectations.expectations as gxe

    column, description = rule.column, rule.description
    if rule.allowed is not None:
        return gxe.ExpectColumnValuesToBeInSet(
            column=column, value_set=list(rule.allowed), description=description
        )
    if rule.at_most is not None:
        return gxe.ExpectColumnValuesToBeBetween(
            column=column, max_value=rule.at_most, description=description
        )
    return gxe.ExpectColumnValuesToBeUnique(column=column, description=description)
