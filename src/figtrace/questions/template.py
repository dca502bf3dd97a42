"""A question with blanks, and how to answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from figtrace.questions.graph import Graph, NotTold

Category = Literal["geometric", "topological", "semantic"]
AnswerKind = Literal["boolean", "number", "label"]
# A node's label, an edge's label, or a text that need not be in the graph.
Blank = Literal["node", "edge", "text"]
Rule = Callable[..., bool | int | str]

BLANK = "<>"


@dataclass(frozen=True, eq=False)
class Template:
    category: Category
    row: int  # in its category, in Table 1 of the paper
    text: str
    blanks: tuple[Blank, ...]
    kind: AnswerKind
    rule: Rule  # takes the graph, then a position for each node and a string for each other blank

    def ask(self, arguments: Sequence[str]) -> str:
        """The question with its blanks filled. An argument may itself hold `<>`."""
        first, *rest = self.text.split(BLANK)
        return first + "".join(a + b for a, b in zip(arguments, rest, strict=True))

    def answer(self, graph: Graph, arguments: Sequence[str] = ()) -> str:
        """`yes`, `no`, digits or a label. Raises `NotTold` where the graph does not tell."""
        if len(arguments) != len(self.blanks):
            raise ValueError(
                f"{self.text!r} takes {len(self.blanks)} arguments, not {len(arguments)}"
            )
        if not graph.nodes:
            raise NotTold("the graph has no nodes")
        filled = [
            graph.find(argument) if blank == "node" else argument
            for blank, argument in zip(self.blanks, arguments, strict=True)
        ]
        found = self.rule(graph, *filled)
        return ("yes" if found else "no") if self.kind == "boolean" else str(found)


class Table:
    """One category's templates, numbered in the order in which they are added."""

    def __init__(self, category: Category) -> None:
        self.category = category
        self.templates: list[Template] = []

    def add(self, text: str, kind: AnswerKind, *blanks: Blank) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            row = len(self.templates) + 1
            self.templates.append(Template(self.category, row, text, blanks, kind, rule))
            return rule

        return register
