from itertools import islice

import pytest
import torch
from torch.nn import functional

from figtrace.models.baselines.baseline import load_baseline
from figtrace.models.baselines.batches import describe_nodes
from figtrace.models.baselines.bert import first_vectors
from figtrace.models.baselines.starting import start
from figtrace.models.examples import COLUMNS, Split
from figtrace.settings import UsageError

KINDS = ["text", "image", "graph"]


@pytest.fixture
def started(data, job):
    def make(kind, **changes):
        split = Split(data, "train", COLUMNS[kind])
        return start(kind, job(kind, **changes).recipe, split), list(split)

    return make


def logits(baseline, examples):
    baseline.network.eval()
    with torch.no_grad():
        return baseline.network(baseline.batch(examples))


def fit(baseline, examples):
    batch = baseline.batch(examples)
    adam = torch.optim.Adam(baseline.network.parameters(), 2e-3)
    for _ in range(400):
        loss = functional.cross_entropy(baseline.network(batch), batch.answers)
        if loss < 0.1:
            break
        loss.backward()
        adam.step()
        adam.zero_grad()
    return [answer for _, answer, _ in baseline.answer(examples)]


@pytest.mark.parametrize("kind", KINDS)
def test_each_model_can_overfit_a_small_batch(started, kind):
    baseline, examples = started(kind)
    some = list(islice({one.question: one for one in examples[:12]}.values(), 6))
    assert fit(baseline, some) == [example.answer for example in some]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("short_run", [True, False])
def test_another_chart_changes_the_output_unless_the_model_is_text_only(started, kind, short_run):
    baseline, examples = started(kind, short_run=short_run)
    own = logits(baseline, [examples[0]])
    other = logits(baseline, [examples[0]._replace(chart=examples[-1].chart)])
    assert torch.equal(own, other) == (kind == "text")


def test_moving_a_node_or_turning_an_edge_changes_the_output(started):
    baseline, examples = started("graph")
    example = next(one for one in examples if one.chart["directed"])
    chart, (first, second, *rest) = example.chart, example.chart["nodes"]
    swapped = [first | {"box": second["box"]}, second | {"box": first["box"]}, *rest]
    turned = [e | {"source": e["target"], "target": e["source"]} for e in chart["edges"]]
    for change in ({"nodes": swapped}, {"edges": turned}):
        changed = example._replace(chart=chart | change)
        assert not torch.equal(logits(baseline, [example]), logits(baseline, [changed]))


@pytest.mark.parametrize("kind", KINDS)
def test_padding_gets_no_probability_and_changes_nothing(started, kind):
    baseline, examples = started(kind)
    short = next(one for one in examples if len(one.choices) == 2)
    wide = next(one for one in reversed(examples) if len(one.choices) > 3)
    together = logits(baseline, [wide, short])[1]
    assert together.softmax(0)[2:].sum() == 0
    assert torch.allclose(together[:2], logits(baseline, [short])[0], atol=1e-5)


@pytest.mark.parametrize("kind", ["image", "graph"])
def test_a_chart_is_encoded_once_for_all_its_questions_and_choices(started, kind):
    baseline, examples = started(kind)
    encoded = []
    baseline.network.encoder.register_forward_hook(lambda *hook: encoded.append(hook[2].vectors))
    logits(baseline, examples[:20])
    assert [len(one) for one in encoded] == [len({e.chart["chart_id"] for e in examples[:20]})]
    assert len(baseline.network.crossing) == baseline.network.bert.config.num_hidden_layers


def test_our_pass_through_the_layers_equals_berts_own(started):
    baseline, examples = started("text")
    bert, texts = baseline.network.bert.eval(), baseline.batch(examples[:9]).texts
    mask = torch.arange(texts.ids.shape[1]) < texts.lengths[:, None]
    expected = bert(texts.ids, mask, texts.segments).last_hidden_state[:, 0]
    assert torch.allclose(first_vectors(bert, texts), expected, atol=1e-5)


def test_a_node_is_its_label_and_the_labels_that_it_leads_to():
    nodes = [{"id": number, "label": label} for number, label in enumerate(["a", "b", "c"])]
    edges = [{"source": 0, "target": 2, "label": "7"}, {"source": 0, "target": 1, "label": ""}]
    chart = {"directed": True, "nodes": nodes, "edges": edges}
    assert describe_nodes(chart) == [("a", "> b > c : 7"), ("b", ""), ("c", "")]
    assert describe_nodes(chart | {"directed": False})[1:] == [("b", "- a"), ("c", "- a : 7")]


def test_a_graph_with_no_nodes_still_gets_an_answer(started):
    baseline, (example, *_) = started("graph")
    empty = example._replace(chart={"directed": True, "nodes": [], "edges": []})
    ((_, answer, confidence),) = baseline.answer([empty])
    assert answer in example.choices and 0 < confidence < 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_model_gives_the_same_output(started, kind, tmp_path):
    baseline, examples = started(kind)
    baseline.save(tmp_path)
    assert torch.equal(
        logits(load_baseline(tmp_path), examples[:9]), logits(baseline, examples[:9])
    )


def test_an_encoder_that_cannot_be_had_is_named(started, tmp_path):
    with pytest.raises(UsageError, match="cannot be loaded"):
        started("image", image_encoder=str(tmp_path))
