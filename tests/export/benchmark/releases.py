"""Giving a home gold, cutting its release, and reading that back."""

import pyarrow.parquet as pq

from figtrace.benchmark.annotation.archive import Archive
from figtrace.benchmark.gold import write_gold
from figtrace.diagram import Diagram
from figtrace.diagram.gold import GoldDiagram, Provenance
from figtrace.export.benchmark import cut_release
from figtrace.store.home import Home
from tests.benchmark.curation.homes import line_art

ANNOTATOR = "first@example.org"


def give_gold(home, figure, paper_id, labels="annotated", questions=()):
    """`questions` are triples of category, question and answer."""
    archive = Archive.in_use(home)
    archive.gold.mkdir(parents=True, exist_ok=True)
    line_art(figure.id).save(picture := archive.gold / f"{figure.id}.png")
    gold = GoldDiagram(
        labels=labels,
        picture=picture.name,
        figure_id=figure.id,
        paper_id=paper_id,
        genre=figure.genre,
        language=figure.language,
        diagram=Diagram(**dict(figure)),
        questions=[{"category": c, "question": q, "answer": a} for c, q, a in questions],
        provenance=Provenance(method="agreed", annotators=(ANNOTATOR,)),
    )
    others = [GoldDiagram.model_validate_json(f.read_bytes()) for f in archive.gold.glob("*.json")]
    write_gold(home, archive, [*others, gold])
    return picture


def cut(home, settings="", out=None):
    (home.path / "figtrace.toml").write_text(settings, "utf-8")
    return cut_release(Home.open(home.path), out)


def rows_in(folder, table="data"):
    files = sorted(folder.glob(f"{table}/*.parquet"))
    return [row for file in files for row in pq.ParquetFile(file).read().to_pylist()]


def everything_in(folder):
    """Every file's content as one text, with Parquet unpacked."""
    files = [f for f in folder.rglob("*") if f.is_file() and f.suffix != ".parquet"]
    texts = [file.read_bytes().decode(errors="replace") for file in files]
    return "\n".join([*texts, repr(rows_in(folder)), repr(rows_in(folder, "questions"))])
