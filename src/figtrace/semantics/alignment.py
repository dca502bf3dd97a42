"""Which sentences of the paper each node keeps as its snippets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from figtrace.diagram import Diagram, FigureContext, Link, Node, Snippet, Tree
from figtrace.semantics.entities import mentions_by_node
from figtrace.semantics.mentions import find_mentions
from figtrace.semantics.overlap import Hit, Name, find_hits
from figtrace.semantics.panels import caption_by_panel, cited_panels, panels_around, tagged_nodes
from figtrace.semantics.passages import Nearness, passages_of
from figtrace.semantics.triggers import find_trigger
from figtrace.semantics.words import key_of

# The most text between two units' names for a trigger word in it to be about them.
MAX_TRIGGER_GAP = 60
SHORT_LABEL = 3  # bytes: "yes", "no" and 是 are everywhere
MIN_MEMBERS = 2  # of a module, for a sentence to be about the module and not about one member


class Alignment:
    def __init__(self, diagram: Diagram, context: FigureContext, tree: Tree) -> None:
        self._tree, self._caption = tree, context.caption
        self._passages = passages_of(context)
        self._near = [n for n, p in enumerate(self._passages) if p.nearness >= Nearness.BESIDE]
        of_units = mentions_by_node(diagram)
        names = {
            node.id: [
                mention.span.of(node.text)
                for mention in of_units.get(node.id) or find_mentions(node.text)
                if mention.role not in ("count", "value")
            ]
            for node in diagram.nodes
            if node.type != "Connector" and node.text
        }
        self._hits = find_hits(names, self._passages)
        named = {(n, hit.span) for hits in self._hits.values() for n, hit in hits.items()}
        self._units_named = Counter(number for number, _ in named)
        self._panels = tagged_nodes(tree)
        self._panel_captions = caption_by_panel(context.caption)

    def snippets(self, node: Node) -> Iterator[Snippet]:
        """Best first."""
        if node.parent is None:
            return (p.snippet for p in self._passages if p.nearness == Nearness.CAPTION)
        if node.type == "Connector":
            numbers = [n for link in node.links for n in self._about_link(link)]
        else:
            numbers = self._ranked(self._hits.get(node.id, {}), node)
        if node.type == "Branch":
            numbers += self._about_members(node)
        found = [*self._about_panel(node), *(self._passages[number].snippet for number in numbers)]
        return _without_repeats(found)

    def _ranked(self, hits: Mapping[int, Hit], node: Node) -> list[int]:
        def merit(number: int) -> tuple[int, ...]:
            sentence, _, nearness = self._passages[number]
            near = nearness >= Nearness.BESIDE
            hit = hits[number]
            whole = not sentence.text[0].islower()  # else it began in another column
            company = self._units_named[number]
            return hit.defines, near, whole, hit.exact, nearness, company, -number

        own = [number for number in hits if not self._is_about_other_panel(number, node)]
        return sorted(own, key=merit, reverse=True)

    def _is_about_other_panel(self, number: int, node: Node) -> bool:
        letters = panels_around(node.id, self._tree, self._panels)
        if not letters:
            return False
        sentence = self._passages[number].snippet
        about = cited_panels(sentence.text, self._caption) | {
            letter
            for letter, parts in self._panel_captions.items()
            if any(_overlap(part, sentence) for part in parts)
        }
        return bool(about) and not about & letters

    def _about_link(self, link: Link) -> Iterator[int]:
        """Sentences that name both ends with a trigger word between, or with the link's label."""
        sources, targets = self._hits.get(link.source, {}), self._hits.get(link.target, {})
        label = key_of(link.label) if len(link.label.encode()) > SHORT_LABEL else ""
        is_phrase = bool(label) and Name(link.label).is_distinctive
        near = self._near if label else ()
        for number in sorted({*sources, *targets, *near}):
            passage = self._passages[number]
            ends = sorted({hits[number].span for hits in (sources, targets) if number in hits})
            has_label = any(
                not any(end.covers(span) for end in ends) for span in passage.wording.find(label)
            )
            if len(ends) == 2:
                between = passage.snippet.text[ends[0].end : ends[1].start]
                if has_label or (len(between) <= MAX_TRIGGER_GAP and find_trigger(between)):
                    yield number
            elif has_label and passage.nearness >= _needed(is_phrase, bool(ends)):
                yield number

    def _about_members(self, module: Node) -> list[int]:
        """Sentences near the figure that name at least half of a module's members."""
        members = [self._hits[c.id] for c in self._tree.children(module.id) if c.id in self._hits]
        places = {(number, hit.span) for hits in members for number, hit in hits.items()}
        counts = Counter(number for number, _ in sorted(places))
        return [
            number
            for number, count in counts.most_common()
            if count >= max(MIN_MEMBERS, len(members) / 2)
            and self._passages[number].nearness >= Nearness.BESIDE
            and not self._is_about_other_panel(number, module)
        ]

    def _about_panel(self, node: Node) -> Iterator[Snippet]:
        """What the caption and the body say of a panel, which its only picture shares."""
        letter = self._panels.get(node.id)
        if letter is None and node.type in ("Image", "Icon") and node.parent:
            art = [c for c in self._tree.children(node.parent) if c.shape or c.type != "TextBlock"]
            letter = self._panels.get(node.parent) if len(art) == 1 else None
        if letter is not None:
            yield from self._panel_captions.get(letter, ())
            for passage in self._passages:
                if letter in cited_panels(passage.snippet.text, self._caption):
                    yield passage.snippet


def _needed(is_phrase: bool, names_an_end: bool) -> Nearness:
    """How near a sentence with an arrow's label must be, when it does not name both ends."""
    return Nearness.BESIDE if is_phrase else Nearness.CITING if names_an_end else Nearness.CAPTION


def _without_repeats(snippets: Sequence[Snippet]) -> Iterator[Snippet]:
    kept: list[Snippet] = []
    for snippet in snippets:
        if not any(_overlap(snippet, other) for other in kept):
            kept.append(snippet)
            yield snippet


def _overlap(first: Snippet, second: Snippet) -> bool:
    end = min(first.offset + len(first.text), second.offset + len(second.text))
    return first.page == second.page and max(first.offset, second.offset) < end
