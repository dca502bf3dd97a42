import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from figtrace.settings.semantics import SemanticsSettings

PLAIN_LINE = {"directed": False}


@pytest.mark.parametrize(
    "triple",
    [
        ("Denoising", "Precede", "Segmentation"),
        ("Raw images", "Used For", "Segmentation"),
        ("Microscope", "Used For", "Cell counting"),
        ("Segmentation", "Produce", "Masks"),
        ("Trust", "Affect", "Purchase intention"),
        ("EGFR", "Affect", "Apoptosis"),
        ("Glucose", "Produce", "Ethanol"),
        ("原始信号", "Used For", "小波变换"),
        ("小波变换", "Produce", "特征向量"),
    ],
)
def test_a_bare_arrow_is_labelled_by_its_ends(read, triple):
    head, _, tail = triple
    assert read([head, tail], [(head, tail)]).triples == {triple}


@pytest.mark.parametrize(
    ("label", "triple"),
    [
        ("inhibits", ("Mixing", "Affect", "Drying")),
        ("inhibited by", ("Drying", "Affect", "Mixing")),
        ("is part of", ("Mixing", "Belong To", "Drying")),
        ("uses", ("Drying", "Used For", "Mixing")),
        ("followed by", ("Mixing", "Precede", "Drying")),
        ("measures", ("Mixing", "Measure", "Drying")),
        ("same as", ("Mixing", "Equal To", "Drying")),
        ("0.42**", ("Mixing", "Affect", "Drying")),
        ("促进", ("Mixing", "Affect", "Drying")),
        ("包含", ("Drying", "Belong To", "Mixing")),
        ("control signal", ("Mixing", "Precede", "Drying")),
        ("does not affect", ("Mixing", "Precede", "Drying")),
    ],
)
def test_an_arrows_label_names_the_relation_and_is_cited(read, label, triple):
    reading = read(["Mixing", "Drying"], [("Mixing", "Drying", {"label": label})])
    assert reading.triples == {triple}
    cited = [(e.source, e.node_id, e.span) for e in reading.relations[triple].evidence]
    assert cited[:2] == [("ocr", "c0", label), ("description", "c0", "arrow pointing right")]


@pytest.mark.parametrize(
    ("caption", "triple"),
    [
        ("Figure 1: Workflow behind the taxonomy.", ("Planning", "Precede", "Coping")),
        ("Figure 1: The hypothesized model.", ("Planning", "Affect", "Coping")),
        ("图1 结构方程模型", ("Planning", "Affect", "Coping")),
        ("Figure 1: A taxonomy of skills.", ("Coping", "Belong To", "Planning")),
    ],
)
def test_the_caption_can_say_what_arrows_mean(read, caption, triple):
    links = [("Planning", "Coping"), ("Planning", "Budgeting")]
    assert triple in read(["Planning", "Coping", "Budgeting"], links, caption=caption).triples


def test_a_flow_passes_through_unlabelled_units_even_in_a_loop(read):
    blanks = [{"id": "dot"}, {"id": "plus", "text": "+"}]
    links = [("Mixing", "dot", PLAIN_LINE), ("dot", "plus"), ("plus", "dot"), ("plus", "Drying")]
    assert read(["Mixing", "Drying", *blanks], links).triples == {("Mixing", "Precede", "Drying")}


def test_an_arrow_on_a_titled_module_ends_on_its_title(read):
    reading = read(["Powder", "Mixing"], [("Powder", "Preparation")], {"Preparation": ["Mixing"]})
    assert reading.triples == {
        ("Powder", "Used For", "Preparation"),
        ("Mixing", "Belong To", "Preparation"),
    }


def test_an_arrow_on_an_untitled_module_meets_its_first_or_last_member(read):
    links = [("Powder", "untitled"), ("Mixing", "Drying"), ("untitled", "Film")]
    reading = read(
        ["Powder", "Mixing", "Drying", "Film"], links, {"untitled": ["Mixing", "Drying"]}
    )
    assert reading.triples == {
        ("Powder", "Used For", "Mixing"),
        ("Mixing", "Precede", "Drying"),
        ("Drying", "Produce", "Film"),
    }


def test_members_belong_to_the_nearest_title_and_claims_sit_at_the_common_ancestor(read):
    modules = {"Plant": ["Loop", "Tank"], "Loop": ["untitled"], "untitled": ["Pump", "Valve"]}
    reading = read(["Pump", "Valve", "Tank"], [("Pump", "Valve"), ("Valve", "Tank")], modules)
    assert {(head, tail): r.node for (head, _, tail), r in reading.relations.items()} == {
        ("Pump", "Valve"): "untitled",
        ("Valve", "Tank"): "Plant",
        ("Pump", "Loop"): "Loop",
        ("Valve", "Loop"): "Loop",
        ("Loop", "Plant"): "Plant",
        ("Tank", "Plant"): "Plant",
    }


def test_plain_lines_give_a_hierarchy_or_nothing(read):
    parts = ["Pump", "Valve", "Tank"]
    tree = read(["System", *parts], [(part, "System", PLAIN_LINE) for part in parts])
    assert tree.triples == {(part, "Belong To", "System") for part in parts}
    assert read(parts, [("Pump", "Valve", PLAIN_LINE)]).triples == set()


@pytest.mark.parametrize(
    ("text", "triple"),
    [
        ("Random forest (RF)", ("Random forest", "Equal To", "RF")),
        ("Recall = 0.9", ("Recall", "Equal To", "0.9")),
        ("Read trimming (Cutadapt)", ("Cutadapt", "Used For", "Read trimming")),
        ("Sensors • lidar", ("lidar", "Belong To", "Sensors")),
    ],
)
def test_mentions_in_one_node_are_related(read, text, triple):
    reading = read([text])
    assert reading.triples == {triple}
    assert reading.relations[triple].node == text


def test_the_text_confirms_an_arrow(read):
    units, links, triple = (
        ["Scanner", "Images"],
        [("Scanner", "Images")],
        ("Scanner", "Produce", "Images"),
    )
    alone = read(units, links).relations[triple]
    body = ["In Figure 1 the scanner generates the images."]
    confirmed = read(units, links, body=body).relations[triple]
    assert confirmed.confidence > alone.confidence
    assert confirmed.evidence[0].span == "scanner generates the images"


@pytest.mark.parametrize(
    ("sentence", "stated"),
    [
        ("the flow meter measures the outlet pressure.", True),
        ("the outlet pressure is measured by a flow meter.", True),
        ("the flow meter does not measure the outlet pressure.", False),
        ("a flow meter and a gauge measure the outlet pressure.", False),
    ],
)
def test_a_plain_statement_relates_two_units_with_no_arrow(read, sentence, stated):
    reading = read(["Flow meter", "Outlet pressure"], body=[f"In Figure 1 {sentence}"])
    assert reading.triples == ({("Flow meter", "Measure", "Outlet pressure")} if stated else set())


def test_a_statement_in_chinese(read):
    reading = read(["图像去噪", "裂缝识别"], body=["如图1所示，图像去噪主要用于裂缝识别。"])
    assert reading.triples == {("图像去噪", "Used For", "裂缝识别")}


def test_a_statement_does_not_join_two_panels(read):
    modules = {"(a)": ["Flow meter"], "(b)": ["Outlet pressure"]}
    body = ["In Figure 1 the flow meter measures the outlet pressure."]
    assert read(["Flow meter", "Outlet pressure"], [], modules, body=body).triples == set()


def test_snippets_add_full_names_and_values(read):
    body = ["Figure 1 shows our hidden Markov model (HMM), with an accuracy of 93.5% overall."]
    reading = read(["HMM", "Accuracy"], body=body)
    assert reading.triples == {
        ("HMM", "Equal To", "hidden Markov model"),
        ("Accuracy", "Equal To", "93.5%"),
    }
    sources = {entity.mention: entity.evidence.source for entity in reading.diagram.entities}
    assert sources["hidden Markov model"] == sources["93.5%"] == "snippet"


def test_a_doubtful_link_gives_a_doubtful_claim_that_a_floor_leaves_out(read):
    units = ["Mixing", "Drying", "Milling"]
    links = [("Mixing", "Drying"), ("Drying", "Milling", {"confidence": 0.3})]
    assert len(read(units, links).triples) == 2
    assert read(units, links, min_confidence=0.5).triples == {("Mixing", "Precede", "Drying")}


def test_the_inventory_can_be_substituted(read):
    names = {
        "rename_types": {"Method": "Process", "Tool": ""},
        "rename_labels": {"Produce": "makes"},
    }
    reading = read(["Oven", "Drying", "Film"], [("Oven", "Drying"), ("Drying", "Film")], **names)
    assert reading.types == {"Drying": "Process", "Film": "Material"}
    assert reading.triples == {("Drying", "makes", "Film")}
    settings = SemanticsSettings(**names)
    assert {"Process", "Tool", "Method"} & set(settings.entity_types) == {"Process"}
    assert {"makes", "Produce"} & set(settings.relation_labels) == {"makes"}


def test_an_unknown_type_in_the_settings_is_an_error():
    with pytest.raises(ValidationError, match="Input should be 'Tool'"):
        SemanticsSettings(rename_types={"Gadget": "Tool"})


PIECES = ["Pump", "data", "RF", "uses", "模型", "n", "12", "95%", "(a)", *"=()（）:,.-•…²İßﬁ\u00ad"]
TEXTS = st.lists(st.sampled_from([*PIECES, " ", " ", "\n"]) | st.characters(), max_size=9).map(
    "".join
)


@given(st.lists(TEXTS, min_size=7, max_size=7))
def test_any_text_gives_a_valid_diagram_with_exact_snippets(read, texts):
    first, second, title, label, caption, *body = texts
    units = [{"id": "a", "text": first}, {"id": "b", "text": second}, {"id": "c", "type": "Image"}]
    body = [*body, f"In Figure 1 the {first} {label} {second} as usual."]
    links = [("a", "b", {"label": label}), ("b", "c")]
    reading = read(units, links, {f"{title}!": ["a", "c"]}, caption=caption, body=body)
    for snippet in [snippet for node in reading.diagram.nodes for snippet in node.snippets]:
        assert snippet.text
        assert reading.page.startswith(snippet.text, snippet.offset)
