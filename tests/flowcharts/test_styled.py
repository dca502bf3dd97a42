import numpy as np
import pypdfium2 as pdfium
import pytest

from figtrace.documents.pixels import cut_out
from figtrace.flowcharts.styled.generate import styled_diagram


def test_a_seed_decides_the_drawing_and_its_bitmap():
    first, again, other = styled_diagram(5), styled_diagram(5), styled_diagram(6)
    assert first.pdf == again.pdf != other.pdf
    assert np.array_equal(first.bitmap(1.0), again.bitmap(1.0))


@pytest.mark.parametrize("seed", range(12))
def test_the_truth_is_what_is_drawn(seed):
    styled = styled_diagram(seed)
    picture = styled.bitmap(1.5, worn=False)
    truth = styled.truth(picture.shape[1], picture.shape[0])
    with pdfium.PdfDocument(styled.pdf) as document:
        drawn = "".join(document[0].get_textpage().get_text_range().split())
    for node in truth.nodes[1:]:
        assert "".join(node.text.split()) in drawn
        assert np.ptp(cut_out(picture, node.box.grown(4)), axis=(0, 1)).max() > 5, node
    boxes = {node.id: node.box for node in truth.nodes}
    for connector in [node for node in truth.nodes if node.links]:
        ends = {end for link in connector.links for end in (link.source, link.target)}
        assert all(connector.box.gap(boxes[end]) < 0.3 * max(picture.shape) for end in ends)
