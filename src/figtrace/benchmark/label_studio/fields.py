"""The names in the labelling config, and the lines that annotators type in its fields."""

import re
from collections.abc import Iterable

TASK_FORMAT = 1  # in each task's `data`, as `figtrace`
PICTURE, NODE_TYPE, SHAPE, ENTITY_TYPE = "image", "node_type", "shape", "entity_type"
TEXT, DESCRIPTION, SNIPPETS, MENTION = "text", "description", "snippets", "mention"
MORE_ENTITIES, MORE_RELATIONS, EVIDENCE = "more_entities", "more_relations", "evidence"
ARROW, LINE = "arrow", "line"  # relation labels that are no claims


def joined(parts: Iterable[str]) -> str:
    return " | ".join(part.replace(" | ", r" \| ") for part in parts)


def parts_of(line: str) -> list[str]:
    """A line with ` | ` is split only there, so that P(x|y) stays whole."""
    parts = re.split(r" \|(?= |$)", line) if " | " in line else re.split(r"(?<!\\)[|｜]", line)
    return [part.replace(r"\|", "|").strip() for part in parts]
