"""The release's metadata as Croissant 1.0."""

import json
import re
from pathlib import Path

import pyarrow as pa

from figtrace.export.benchmark.card import description
from figtrace.export.benchmark.columns import DIAGRAMS, IMAGE, QUESTIONS, Columns
from figtrace.export.benchmark.contents import Contents
from figtrace.export.benchmark.licences import address_of
from figtrace.export.benchmark.stamp import Stamp, checksums
from figtrace.settings.release import ReleaseSettings
from figtrace.store.tables import Row

_PARQUET = "application/x-parquet"
_TERMS = (
    "citeAs column equivalentProperty extract field fileObject fileProperty fileSet format "
    "includes isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated "
    "replace samplingRate separator source subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
_TYPES = {
    pa.string(): "sc:Text",
    pa.int32(): "sc:Integer",
    pa.bool_(): "sc:Boolean",
    IMAGE: "sc:ImageObject",
}


def write_croissant(
    contents: Contents, stamp: Stamp, settings: ReleaseSettings, folder: Path
) -> None:
    shards = {name: sha for name, sha in checksums(folder).items() if name.endswith(".parquet")}
    licences = {row["licence_url"] for row in contents.rows if not row["withheld"]}
    licences.add(settings.licence and address_of(settings.licence))
    creator = settings.creator or "Not stated"
    metadata = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": re.sub(r"[^\w.-]+", "-", settings.name).strip("-")[:200] or "benchmark",
        "description": description(stamp),
        "version": f"{stamp.version}.0.0",
        "datePublished": stamp.date.isoformat(),
        "creator": {"@type": "sc:Organization", "name": creator},
        "citeAs": f"{settings.name}, version {stamp.version}, {stamp.date.year}.",
        "url": settings.url or "README.md",
        "license": sorted(filter(None, licences)) or ["Not stated"],
        "distribution": [_file(name, sha) for name, sha in shards.items()],
        "recordSet": [
            _records(name, QUESTIONS if "questions/" in name else DIAGRAMS) for name in shards
        ],
    }
    (folder / "croissant.json").write_text(json.dumps(metadata, indent=1) + "\n", "ascii")


def _file(name: str, sha256: str) -> Row:
    return {
        "@type": "cr:FileObject",
        "@id": name,
        "name": name,
        "contentUrl": name,
        "encodingFormat": _PARQUET,
        "sha256": sha256,
    }


def _records(shard: str, columns: Columns) -> Row:
    """Croissant 1.0 has no type for a list of records, so those columns are only in the card."""
    name = shard.removesuffix(".parquet").replace("/", "-").removesuffix("-00000-of-00001")
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"{name}/{column}",
            "description": meaning,
            "dataType": _TYPES[kind],
            "source": {"fileObject": {"@id": shard}, "extract": {"column": column}}
            | ({"transform": {"jsonPath": "bytes"}} if kind == IMAGE else {}),
        }
        for column, (kind, meaning) in columns.items()
        if kind in _TYPES
    ]
    return {"@type": "cr:RecordSet", "@id": name, "name": name, "field": fields}
