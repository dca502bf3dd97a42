import json

import pytest

from tests.vision.server import CHAIN, serving

QUESTIONS = [
    {"category": "Q1", "question": "What comes after Tokenizer?", "answer": "Encoder"},
    {"category": "Q4", "question": "What comes after Encoder?", "answer": "Classifier"},
]


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with serving() as running:
        running.by_stage = dict(CHAIN)
        yield running


@pytest.fixture
def labels(tmp_path, write_paper):
    """A folder with one label file, beside the folder of its paper."""
    write_paper(tmp_path / "papers" / "chain.pdf")
    (folder := tmp_path / "labels").mkdir()
    names = ["Tokenizer", "Encoder", "Classifier"]
    pairs = [names[:2], names[1:]]
    label_file = {
        "paper": "chain",
        "page": 1,
        "number": "1",
        "labels": "generated",
        "nodes": [{"id": name, "text": name} for name in names],
        "edges": [{"source": source, "target": target} for source, target in pairs],
        "entities": [{"mention": name, "type": "Tool"} for name in names],
        "relations": [{"head": head, "label": "Precede", "tail": tail} for head, tail in pairs],
        "questions": QUESTIONS,
    }
    (folder / "chain.json").write_text(json.dumps(label_file))
    return folder
