"""A home as large as the papers' corpus, multiplied from a small one that holds real papers.

Every stage's output and every row is copied under new ids, so a run has nothing to parse. Each
page's text ends in its paper's id, or the database would keep it only once. The pictures are
tiny stand-ins, and the originals are sparse files of the right size.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

from PIL import Image

from figtrace.papers.crops import PAPER_PREFIX, crop_path, stored_crops
from figtrace.papers.file_list import AddedFile, added_files, editing_file_list, papers_of
from figtrace.papers.findings import Findings
from figtrace.papers.lineage import Lineage, recorded_keys
from figtrace.papers.paper_rows import PAPER_TABLES, paper_rows
from figtrace.papers.stage_shards import MOST_PAPERS
from figtrace.papers.stages import STAGES
from figtrace.papers.tabling import plan_tables
from figtrace.store.home import Home
from figtrace.store.manifest import editing_manifest, read_manifest
from figtrace.store.outputs import Outcome, outputs_folder, write_outcomes
from figtrace.store.table_shards import write_table_shard
from figtrace.store.tables import Row, Rows

OWN_ID = "f" * 64  # stands for the id of each copy


@dataclass(frozen=True)
class Model:
    file: AddedFile
    outputs: dict[str, str]  # by stage
    figures: int

    def outcome(self, stage: str, paper: str) -> Outcome:
        rows = self.figures if stage == "figures" else 0  # only that count is relied on
        return Outcome(paper, rows, output=self.outputs[stage].replace(OWN_ID, paper))

    @cached_property
    def rows(self) -> Rows:
        return paper_rows(Findings.of_outputs(self.outputs), "", OWN_ID, "", "")


def models(seed: Home) -> tuple[list[Model], list[Model]]:
    """Real papers with each of their read diagrams in turn as the only one, and with none."""
    lineage = Lineage.read(seed, recorded_keys(seed, STAGES[-1]))
    papers = {p: f for p, f in papers_of(added_files(seed)).items() if lineage.is_finished(p)}
    with_one, with_none = [], []
    for paper, outputs in lineage.sources(papers).outputs(papers):
        found = Findings.of_outputs(outputs)
        for kept in [None, *found.scene_graph]:
            model = Model(papers[paper], _with_only(kept, outputs), len(found.screening))
            (with_none if kept is None else with_one).append(model)
    return with_one, with_none


def _with_only(diagram: int | None, outputs: dict[str, str]) -> dict[str, str]:
    fields = {stage: json.loads(output)[stage] for stage, output in outputs.items()}
    for page in fields["figures"]["page_texts"]:
        page["text"] += OWN_ID
    for index, screening in enumerate(fields["screening"]):
        if screening["kind"] == "diagram" and index != diagram:
            screening |= {"kind": "other", "genre": None}
    for stage in (stage.name for stage in STAGES if stage.on_diagram):
        fields[stage] = {key: own for key, own in fields[stage].items() if key == str(diagram)}
    return {stage: json.dumps({stage: own}, ensure_ascii=False) for stage, own in fields.items()}


def multiply_outputs(seed: Home, home: Home, papers: int, diagrams: int) -> None:
    keys, files, png = recorded_keys(seed, STAGES[-1]), [], BytesIO()
    Image.new("RGB", (8, 8), "grey").save(png, "PNG")
    crops = {paper: stored_crops(seed, paper) for paper in papers_of(added_files(seed))}
    copies = _copies(seed, papers, diagrams)
    while batch := list(islice(copies, MOST_PAPERS)):
        for stage, key in keys.items():
            outcomes = [model.outcome(stage, paper) for paper, model in batch]
            write_outcomes(outputs_folder(home, stage, key), outcomes)
        for paper, model in batch:
            name = f"{paper[:8]}-{model.file.source}"
            file = model.file.model_copy(update={"paper_id": paper, "source": name, "path": name})
            files.append(file)
            _write(file.original(home), b"")
            os.truncate(file.original(home), file.bytes)
            for crop in crops[model.file.paper_id]:
                figure_id = paper[:PAPER_PREFIX] + crop.stem[PAPER_PREFIX:]
                _write(home.path / crop_path(keys["figures"], figure_id), png.getvalue())
    with editing_file_list(home) as listing:
        listing.files = files
    with editing_manifest(home) as manifest:
        manifest.stages = read_manifest(seed).stages


def multiply_tables(seed: Home, home: Home, papers: int, diagrams: int) -> None:
    """The shards that the asset `tables` would write, without validating each copy again."""
    copies = dict(_copies(seed, papers, diagrams))
    for shard in plan_tables(home):
        rows: Rows = {table: [] for table in PAPER_TABLES}
        for paper, source in shard.names.items():
            for table in PAPER_TABLES:
                rows[table] += [_copied(row, paper) for row in copies[paper].rows[table]]
            rows["papers"][-1] |= {"source": source, "reader": shard.reader}
        for figure in rows["figures"]:
            figure["picture"] = str(crop_path(shard.figures_key, figure["figure_id"]))
        for page in rows["pages"]:
            page["text"] = page["text"].replace(OWN_ID, page["paper_id"])
        write_table_shard(shard.folder, rows)


def _copied(row: Row, paper: str) -> Row:
    figure_id = paper[:PAPER_PREFIX] + row.get("figure_id", "")[PAPER_PREFIX:]
    return row | {"paper_id": paper, "figure_id": figure_id}


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _copies(seed: Home, papers: int, diagrams: int) -> Iterator[tuple[str, Model]]:
    """Those with a diagram are spread evenly among the rest."""
    with_one, with_none = map(cycle, models(seed))
    for n in range(papers):
        has_diagram = (n + 1) * diagrams // papers > n * diagrams // papers
        yield hashlib.sha256(b"%d" % n).hexdigest(), next(with_one if has_diagram else with_none)
