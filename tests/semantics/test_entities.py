import pytest

from figtrace.semantics.mentions import find_mentions

EXAMPLES = {
    "Tool": "Mass spectrometer|Heat exchangers|PostgreSQL|Packet sniffer"
    "|Load balancer|温度传感器|质谱仪",
    "Material": "Serum samples|Training data|Articles retrieved from journals|IL-6|Sucrase|x1"
    "|List of candidates|计算结果|血清样本",
    "Indicator": "Accuracy|Learning rate|Perceived usefulness|Tortuosity|λ|回收率|感知有用性",
    "Method": "Bayesian inference|Remove duplicates|Removing outliers|Thaw the cells"
    "|ResNet-50|Conv2D"
    "|Centrifuge at 3000 rpm|Converged?|i = i + 1|Ellipsometry|特征提取|读取配置文件|是否收敛",
    "Problem": "Type 2 diabetes|Pancreatitis|Sensor faults|轴承故障",
    "Dataset": "MNIST|CIFAR-10|KITTI images|ABCD dataset",
    "Value": "95%|3.5 mg/L|Day 7|p < 0.05",
}


@pytest.mark.parametrize(
    ("text", "kind"),
    [(text, kind) for kind, texts in EXAMPLES.items() for text in texts.split("|")],
)
def test_a_mention_is_typed_by_its_words(read, text, kind):
    assert read([text]).types == {text: kind}


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("…", []),
        ("Start", []),
        ("7", []),
        ("Account + owner: String + close()", ["Account"]),
        ("结束", []),
        ("(b)", []),
        ("word " * 30, []),
        ("(b) Decoding:", ["Decoding"]),
        ("Step 2: Dry the film", ["Dry the film"]),
        ("Step 2", ["Step 2"]),
        ("CD4-", ["CD4-"]),
        ("Hidden states h1, h2, …", ["Hidden states"]),
        ("Control (untreated)", ["Control (untreated)"]),
        ("Images (one for each of the views)", ["Images"]),
        ("Support vector machine (SVM)", ["Support vector machine", "SVM"]),
        ("支持向量机（SVM）", ["支持向量机", "SVM"]),
        ("Drying (60 °C, 24 h)", ["Drying", "60 °C", "24 h"]),
        ("Storage at: -80 °C", ["Storage at", "-80 °C"]),
        ("Accuracy: 95.2%", ["Accuracy", "95.2%"]),
        ("Sensors: lidar, camera", ["Sensors", "lidar", "camera"]),
        ("HISAT2 or STAR", ["HISAT2", "STAR"]),
        ("Excluded (n = 40) • Too young (n = 25)", ["Excluded", "n = 40", "Too young", "n = 25"]),
    ],
)
def test_a_label_holds_none_one_or_several_mentions(text, mentions):
    assert [mention.span.of(text) for mention in find_mentions(text)] == mentions


def test_bare_numbers_are_head_counts_only_in_a_flow_of_them(read):
    assert (
        read(["Letters posted 310", "Replied in time 84", "Gave consent 52"]).types["84"] == "Value"
    )
    layers = ["Hidden layer 1", "Hidden layer 2", "Hidden layer 3"]
    assert list(read(layers).types) == layers


@pytest.mark.parametrize(
    ("text", "company", "kind"),
    [
        ("Fusion module", ["Encoder"], "Method"),
        ("Fusion module", ["Web server"], "Tool"),
        ("Buffer", ["Serum", "Ethanol"], "Material"),
        ("Buffer", ["Router", "CPU"], "Tool"),
        ("XYZ9", ["EGFR", "Tyrosine kinase"], "Material"),
        ("Grit", ["Job satisfaction", "Trust"], "Indicator"),
    ],
)
def test_the_rest_of_the_diagram_settles_a_doubtful_word(read, text, company, kind):
    assert read([text, *company]).types[text] == kind


def test_an_unknown_name_is_typed_by_shape_look_or_place_with_less_confidence(read):
    units = [
        {"text": "Zork", "shape": "cylinder"},
        {"text": "Camera", "colour": "#ff0000"},
        {"text": "Quux", "colour": "#ff0000"},
        {"text": "Blorp", "colour": "#00ff00"},
        "Report",
    ]
    reading = read(units, [("Zork", "Blorp"), ("Blorp", "Report")])
    assert [reading.types[name] for name in ("Zork", "Quux", "Blorp")] == [
        "Material",
        "Tool",
        "Method",
    ]
    trust = {entity.mention: entity.confidence for entity in reading.diagram.entities}
    assert max(trust["Zork"], trust["Quux"], trust["Blorp"]) < trust["Camera"]


def test_an_abbreviation_is_typed_by_its_full_name_anywhere_in_the_paper(read):
    body = ["We added a rotating disc contactor (RDC) last year."]
    assert read(["RDC"], body=body).types == {"RDC": "Tool", "rotating disc contactor": "Tool"}


def test_a_word_for_both_a_step_and_its_result_goes_by_its_place(read):
    units, links = ["Images", "Prediction", "Report"], [("Images", "Prediction")]
    assert read(units, links).types["Prediction"] == "Material"
    assert read(units, [*links, ("Prediction", "Report")]).types["Prediction"] == "Method"


def test_loose_text_names_nothing_unless_there_are_no_units(read):
    note = {"text": "Valve", "shape": None}
    assert list(read([note, "Pump"]).types) == ["Pump"]
    assert list(read([note]).types) == ["Valve"]


def test_repeated_mentions_stay_apart_and_share_an_id_across_diagrams(read):
    first = read(["Feature maps", "feature map"]).diagram.entities
    (second,) = read(["Feature-Map"]).diagram.entities
    assert [entity.node for entity in first] == ["Feature maps", "feature map"]
    assert {entity.canonical for entity in first} == {second.canonical}


def test_a_users_terms_overrule_the_built_in_ones(read):
    terms = {"Dataset": ["river samples"], "Tool": ["流程"]}
    assert read(["Upper river sample", "采样流程"], terms=terms).types == {
        "Upper river sample": "Dataset",
        "采样流程": "Tool",
    }
