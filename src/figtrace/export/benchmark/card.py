"""The data card, whose header is what `datasets.load_dataset` reads, and the papers' credits."""

import re
from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from figtrace.export.benchmark.columns import DIAGRAMS, QUESTIONS
from figtrace.export.benchmark.contents import Contents
from figtrace.export.benchmark.items import MACHINE_READ
from figtrace.export.benchmark.stamp import Stamp
from figtrace.export.benchmark.statistics import table_b1, table_b2
from figtrace.settings.release import ReleaseSettings

_MADE = {
    "annotated": "annotated by people",
    MACHINE_READ: "machine-read (figtrace's own output, which nobody has checked)",
    "simulated": "simulated (a program played the annotators)",
    "model-labelled": "model-labelled (a model wrote the annotations)",
    "generated": "generated together with their pictures",
}


def description(stamp: Stamp) -> str:
    """Every file that describes the release says who made its labels."""
    made = "; ".join(f"{count:,} {_MADE[labels]}" for labels, count in stamp.labels.items())
    return f"Scientific diagrams with their graphs: {made}. Questions: {stamp.questions:,}."


def write_card(contents: Contents, stamp: Stamp, settings: ReleaseSettings, folder: Path) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"grouped": "{:,}".format, "text": _as_text}
    # YAML would read JSON's pairs of surrogates as two broken characters.
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    rows = contents.rows
    facts = {
        "contents": contents,
        "stamp": stamp,
        "settings": settings,
        "description": description(stamp),
        "table_b1": table_b1(rows),
        "table_b2": table_b2(rows),
        "columns": {"diagrams": DIAGRAMS, "questions": QUESTIONS},
        "languages": sorted({row["language"] for row in rows}),
        "methods": Counter((row["labels"], row["method"]) for row in rows).most_common(),
        "licences": Counter((row["licence"], row["withheld"]) for row in rows).most_common(),
        "papers": list({row["paper_id"]: row for row in rows}.values()),
    }
    for name, template in (("README.md", "card"), ("PAPERS.md", "papers")):
        text = environment.get_template(f"{template}.md.jinja").render(facts)
        (folder / name).write_text(text, "utf-8", newline="\n")


def _as_text(value: object) -> str:
    """One line in which Markdown finds nothing to act on: no tag, link, formula or table's bar."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(value or "")).split())
    escaped = re.sub(r"[\\`*_{}\[\]#|$~!]", r"\\\g<0>", line)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
