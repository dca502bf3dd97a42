"""Taking a paper's own sentences out of a row. Where each stood, and its checksum, stay."""

import re
import unicodedata
from collections.abc import Iterable

from figtrace.store.tables import Row

# Bytes of UTF-8, without spaces and signs: about seven English words, or 13 Chinese characters.
QUOTATION = 39
SHORTEST_TELLING = 4  # bytes: "yes" and "12" are in any text


def withhold(row: Row, paper_text: Iterable[str]) -> None:
    """The diagram's graph stays, with those of its labels that repeat no sentence of the paper."""
    passages = [*row["citations"], *(each for node in row["nodes"] for each in node["snippets"])]
    prose = _Prose([row["caption"], *(each["text"] for each in passages)], paper_text)
    row["caption"] = None
    for passage in passages:
        passage["text"] = None
    for node in row["nodes"]:
        # A crop may take in its caption, and an annotator may paste a sentence into any field.
        fields = [(node, name) for name in ("text", "description", "shape", "style")]
        for holder, name in [*fields, *((link, "label") for link in node["links"])]:
            if prose.is_quoted_by(holder[name] or ""):
                holder[name] = None
    labels = _bare(" ".join(node["text"] or "" for node in row["nodes"]))
    hidden = {span for span in map(_bare, _withhold_claims(row)) if span not in labels}
    row["questions"] = [q for q in row["questions"] if not _tells(q, prose, labels, hidden)]


def _withhold_claims(row: Row) -> list[str]:
    """Gives the mentions that went."""
    nodes, gone = {node["id"]: node for node in row["nodes"]}, []
    spans = [entity["evidence"] for entity in row["entities"]]
    for evidence in [*spans, *(each for claim in row["relations"] for each in claim["evidence"])]:
        field = {"ocr": "text", "description": "description"}.get(evidence["source"])
        if field is None or nodes[evidence["node_id"]][field] is None:
            evidence["span"] = None
    # A canonical name may be the paper's expansion of an abbreviation; its grouping is what counts.
    groups: dict[str, str] = {}
    for entity in row["entities"]:
        if entity["canonical"] is not None:
            entity["canonical"] = groups.setdefault(entity["canonical"], f"c{len(groups) + 1}")
        if entity["evidence"]["span"] is None:
            gone.append(entity["mention"])
            entity["mention"] = None
    return gone


def _tells(question: Row, prose: "_Prose", labels: bytes, hidden: set[bytes]) -> bool:
    asked, answer = _bare(question["question"]), _bare(question["answer"])
    if prose.is_quoted_by(question["question"]) or prose.is_quoted_by(question["answer"]):
        return True
    if answer in hidden or any(s in asked + answer for s in hidden if len(s) >= SHORTEST_TELLING):
        return True
    is_a_span = len(answer) >= SHORTEST_TELLING and answer in prose.text and answer not in labels
    return is_a_span and question["category"] != "Q2"  # whose answer is a label of the schema


class _Prose:
    def __init__(self, passages: list[str], paper_text: Iterable[str]) -> None:
        self.text = b"|".join(map(_bare, [*passages, *paper_text]))
        self._caption = _bare(passages[0])

    def is_quoted_by(self, text: str) -> bool:
        bare = _bare(text)
        if len(self._caption) >= SHORTEST_TELLING and self._caption in bare:
            return True
        return any(
            bare[at : at + QUOTATION] in self.text for at in range(len(bare) - QUOTATION + 1)
        )


def _bare(text: str) -> bytes:
    """The same wherever the lines were broken, and however the signs were read."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold()).encode()
