"""Simulated annotators, so that a home with only the samples shows the whole flow.

Each copies the samples' model-labelled gold with seeded slips, and hands in a Label Studio export.
Their agreement says nothing about people's.
"""

import json
import shutil
from dataclasses import replace
from random import Random

from figtrace.benchmark.annotation.archive import Archive, Card
from figtrace.benchmark.annotation.formats import DraftGold
from figtrace.benchmark.annotation.intake import keep_gold_card, take_in
from figtrace.benchmark.annotation.markup import Claim, Mark, Markup, Mention
from figtrace.benchmark.label_studio.tasks import TaskFolder
from figtrace.benchmark.label_studio.writing import results_of
from figtrace.diagram import Box
from figtrace.settings import bundled
from figtrace.settings.semantics import SemanticsSettings
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home

TREMOR = 0.0012  # of the picture's longer side: the deviation of a drawn edge
SLIPS = {"node type": 0.02, "entity type": 0.05, "relation label": 0.06, "lost relation": 0.03}
# So that the samples show each way to gold, and a queue.
WITHOUT_SLIPS, LEFT_IN_THE_QUEUE = {"lake-feedback"}, {"manual-search", "bridge-inspection"}


def simulate(home: Home) -> Archive:
    """Makes the simulated archive afresh."""
    archive, semantics = Archive.for_simulation(home), home.settings.semantics
    shutil.rmtree(archive.path, ignore_errors=True)
    truths: dict[str, tuple[Card, Markup]] = {}
    for file in sorted(bundled("samples", "gold").glob("*.json")):
        gold = DraftGold.model_validate_json(file.read_bytes())
        card = keep_gold_card(home, archive, gold.figure_id or file.stem, gold, file.parent)
        truths[file.stem] = card, _renamed(gold.markup(), semantics)
    folder, files = TaskFolder(archive.tasks, archive, semantics), []
    for annotator in ("simulated A", "simulated B", "simulated senior"):
        tasks, is_senior = [], annotator.endswith("senior")
        for name, (card, truth) in truths.items():
            if is_senior and name in WITHOUT_SLIPS | LEFT_IN_THE_QUEUE:
                continue
            hand = _Hand(f"{annotator} {name}", semantics, slips=name not in WITHOUT_SLIPS)
            result = results_of(truth if is_senior else hand.copy(truth))
            task = folder.task(card, "adjudication" if is_senior else "blind")
            tasks.append(task | {"annotations": [{"completed_by": annotator, "result": result}]})
        files.append(archive.inbox / f"{annotator.replace(' ', '-')}.json")
        write_atomically(files[-1], json.dumps(tasks))
    for taken in take_in(home, archive, files):
        assert not taken.refusal, taken.refusal
    return archive


def _renamed(markup: Markup, semantics: SemanticsSettings) -> Markup:
    """In the home's own names for types and labels, which may leave some out."""
    types: dict[str, str] = {**semantics.rename_types}  # type: ignore[dict-item]
    labels: dict[str, str] = {**semantics.rename_labels}  # type: ignore[dict-item]
    marks = tuple(
        replace(m, mentions=tuple(Mention(t, n) for t, k in m.mentions if (n := types.get(k, k))))
        for m in markup.marks
    )
    kept = {mark.id for mark in marks if mark.mentions}
    claims = [claim._replace(label=labels.get(claim.label, claim.label)) for claim in markup.claims]
    sound = (
        claim for claim in claims if claim.label and {claim.head_mark, claim.tail_mark} <= kept
    )
    return replace(markup, marks=marks, claims=tuple(sound))


class _Hand:
    def __init__(self, seed: str, semantics: SemanticsSettings, slips: bool) -> None:
        self._random, self._semantics, self._makes_slips = Random(seed), semantics, slips

    def copy(self, truth: Markup) -> Markup:
        tremor = TREMOR * max(truth.width, truth.height)
        return replace(
            truth,
            marks=tuple(self._mark(mark, tremor) for mark in truth.marks),
            claims=tuple(self._claim(c) for c in truth.claims if not self._slips("lost relation")),
        )

    def _slips(self, kind: str) -> bool:
        return self._makes_slips and self._random.random() < SLIPS[kind]

    def _mark(self, mark: Mark, tremor: float) -> Mark:
        mistyped = mark.type == "TextBlock" and self._slips("node type")
        mentions = (
            Mention(text, self._random.choice(self._semantics.entity_types))
            if self._slips("entity type")
            else Mention(text, kind)
            for text, kind in mark.mentions
        )
        return replace(
            mark,
            type="Icon" if mistyped else mark.type,
            box=Box(*(edge + self._random.gauss(0, tremor) for edge in mark.place.grown(tremor))),
            mentions=tuple(mentions),
        )

    def _claim(self, claim: Claim) -> Claim:
        if not self._slips("relation label"):
            return claim
        return claim._replace(label=self._random.choice(self._semantics.relation_labels))
