"""Homes that hold documents built by hand, for the tests of curation and of the release."""

import hashlib
import random
from contextlib import contextmanager
from unittest.mock import patch

from PIL import Image, ImageDraw

from figtrace.diagram import Quality
from figtrace.store.manifest import editing_manifest
from figtrace.store.publish import publish
from figtrace.store.rows import rows_of
from figtrace.store.table_shards import write_table_shard
from tests.report.examples import PARAGRAPH, document, pipeline


@contextmanager
def unchecked():
    """The checks take seconds, and have tests of their own."""
    with patch("figtrace.store.publish.check_tables", return_value=[]):
        yield


def line_art(seed):
    lots, picture = random.Random(seed), Image.new("RGB", (800, 400), "white")
    for _ in range(8):
        left, top = lots.randrange(660), lots.randrange(340)
        ImageDraw.Draw(picture).rectangle((left, top, left + 130, top + 50), "#dde6f5", "black", 2)
    return picture


def diagram(name, score=0.8, **changes):
    quality = Quality(resolution=score, boundaries=score, order=score, context=score)
    return pipeline(name).model_copy(update={"quality": quality} | changes)


def paper(source, *figures):
    """With no figures, it has one that is named after it."""
    figures = figures or [diagram(source.removesuffix(".pdf"))]
    return document(source, *figures, sha256=hashlib.sha256(figures[0].id.encode()).hexdigest())


def hold(home, papers, pictures=None, text=PARAGRAPH, failures=()):
    """Makes these the home's papers. A figure's picture is drawn by lot, unless it is given."""
    tables = {"files": [], "pages": [], "failures": list(failures)}
    for each in papers:
        rows, key = rows_of(each), {"paper_id": each.sha256}
        for row in rows["figures"]:
            name = row["figure_id"]
            row["picture"] = f"store/{hashlib.sha256(name.encode()).hexdigest()}.png"
            home.store.mkdir(exist_ok=True)
            (pictures or {}).get(name, line_art(name)).save(home.path / row["picture"])
        file = {"source": each.source, "path": f"/private/{each.source}", "origin": "input"}
        rows["files"] = [key | file | {"bytes": 1}]
        rows["pages"] = [key | {"page": 4, "origin": "pdf", "text": " " * 100 + text}]
        for table, own in rows.items():
            tables.setdefault(table, []).extend(own)
    shard = f"papers-{len(list(home.store.glob('papers-*')))}"
    write_table_shard(home.store / shard, tables)
    with editing_manifest(home) as manifest:
        manifest.tables["tables"] = [shard]
    publish(home)
