"""The word lists in `vocabulary/`, loaded once."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

from figtrace.semantics.words import key_of
from figtrace.settings.semantics import EntityType

# Finer than the entity types, because the label of an arrow depends on the difference.
Sense = Literal[
    "tool", "part", "learning", "method", "indicator", "problem", "dataset", "value",
    "data", "substance", "regulator", "people",
]  # fmt: skip

TYPE_OF: Mapping[Sense, EntityType] = {
    "tool": "Tool",
    "part": "Tool",
    "learning": "Method",
    "method": "Method",
    "indicator": "Indicator",
    "problem": "Problem",
    "dataset": "Dataset",
    "value": "Value",
    "data": "Material",
    "substance": "Material",
    "regulator": "Material",
    "people": "Material",
}


@cache
def vocabulary(file: str) -> dict[str, dict[str, list[str]]]:
    """A file's tables, each with its lists of entries."""
    source = files(__package__).joinpath("vocabulary", f"{file}.toml").read_text(encoding="utf-8")
    return {
        table: {name: entries.split() for name, entries in lists.items()}
        for table, lists in tomllib.loads(source).items()
    }


@cache
def senses(file: str, table: str) -> dict[str, tuple[Sense, ...]]:
    """The senses of each entry, by its key."""
    found: dict[str, tuple[Sense, ...]] = {}
    for sense in TYPE_OF:
        for key in {key_of(entry) for entry in vocabulary(file)[table].get(sense, ())}:
            found[key] = (*found.get(key, ()), sense)
    return found


@cache
def word_list(file: str, *names: str) -> frozenset[str]:
    """The entries of some of a language's `grammar` lists, as written."""
    return frozenset(word for name in names for word in vocabulary(file)["grammar"][name])


@cache
def in_either_language(name: str) -> frozenset[str]:
    return frozenset(map(key_of, word_list("english", name) | word_list("chinese", name)))


@cache
def stop_words() -> frozenset[str]:
    lists = word_list("english", "determiners", "prepositions", "other_stop_words")
    return frozenset(map(key_of, lists))
