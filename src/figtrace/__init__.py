"""figtrace: the diagrams in scientific papers, as graphs with traceable evidence."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Set before any dependency is imported, which is when they read these.
for _name in ("DAGSTER", "MLFLOW", "ORT", "HF_HUB"):
    os.environ.setdefault(f"{_name}_DISABLE_TELEMETRY", "1" if _name != "MLFLOW" else "true")
os.environ.setdefault("GX_ANALYTICS_ENABLED", "false")

if TYPE_CHECKING:
    from figtrace.diagram import (
        Box,
        Diagram,
        Document,
        Entity,
        Evidence,
        Figure,
        Link,
        Node,
        Relation,
        Snippet,
    )
    from figtrace.documents.errors import BadInput
    from figtrace.papers.parsing import parse
    from figtrace.papers.questioning import ask
    from figtrace.questions.asking import Answer
    from figtrace.settings import Settings, UsageError, load_settings

__all__ = [
    "Answer",
    "BadInput",
    "Box",
    "Diagram",
    "Document",
    "Entity",
    "Evidence",
    "Figure",
    "Link",
    "Node",
    "Relation",
    "Settings",
    "Snippet",
    "UsageError",
    "ask",
    "load_settings",
    "parse",
]
# Imported on first use, so that `import figtrace` costs nothing. The rest are in `diagram`.
_MODULES = {
    "Answer": "questions.asking",
    "BadInput": "documents.errors",
    "Settings": "settings",
    "UsageError": "settings",
    "ask": "papers.questioning",
    "load_settings": "settings",
    "parse": "papers.parsing",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'figtrace' has no attribute {name!r}")
    return getattr(import_module(f"figtrace.{_MODULES.get(name, 'diagram')}"), name)


def __dir__() -> list[str]:
    return __all__
