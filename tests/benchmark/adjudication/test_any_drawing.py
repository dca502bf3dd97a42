"""An original is read again on every run, so nothing that can be drawn may stop one."""

from hypothesis import given, settings
from hypothesis import strategies as st

from figtrace.benchmark.adjudication.merging import merge
from figtrace.benchmark.agreement.measures import measure
from figtrace.benchmark.annotation.checking import check
from figtrace.benchmark.annotation.ledger import Entry
from figtrace.benchmark.label_studio.writing import results_of
from figtrace.diagram import FigureContext
from figtrace.settings import Settings
from tests.benchmark.exports import (
    annotation,
    markup,
    own_task,
    plant,
    region,
    relation,
    submissions,
)

SETTINGS, NAMES = Settings(), st.sampled_from(["module", "pump", "tank", "pipe", "x", "y"])
EDGES = st.sampled_from([-20, 0, 10, 100, 160, 200, 260, 400])
BOXES = st.just((0, 0, 400, 200)) | st.tuples(EDGES, EDGES, EDGES, EDGES)
REGIONS = st.builds(
    region,
    NAMES,
    BOXES,
    st.sampled_from(["Branch", "TextBlock", "Icon", "Connector"]),
    st.sampled_from([None, "Pump", "Gate  valve"]),
    st.sampled_from([None, "Tool"]),
    st.sampled_from([0, 0, 30]),
)
RELATIONS = st.builds(relation, NAMES, NAMES, st.sampled_from(["arrow", "line", "Affect"]))
CHANGES = st.dictionaries(
    st.sampled_from(["claim", "gauge", "a", "b"]), REGIONS | RELATIONS, max_size=3
)


@settings(max_examples=300)
@given(st.lists(CHANGES, min_size=2, max_size=3))
def test_any_drawing_gives_a_diagram_or_faults_and_any_diagrams_merge(changes):
    drawn = submissions(own_task(*(annotation(n + 1, *plant(**c)) for n, c in enumerate(changes))))
    entries = [Entry(s, check(s.markup, FigureContext(), SETTINGS.semantics)) for s in drawn]
    assert all(bool(entry.checked.diagram) != bool(entry.checked.faults) for entry in entries)
    assert 0 <= measure(drawn, SETTINGS.annotation).box_iou <= 1
    if sound := [entry for entry in entries if entry.checked.diagram]:
        assert not merge([sound[0], sound[0]], 0.7).disagreements
        proposal = merge(sound, 0.7).markup
        assert len(markup(results_of(proposal)).marks) == len(proposal.marks)
