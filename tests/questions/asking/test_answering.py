"""SciVSG's four categories, freely worded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from figtrace.diagram import Diagram
from figtrace.questions.asking import answer, trace_faults


@pytest.fixture(scope="module")
def soil(draw):
    units = {
        "Soil samples": (0, 0),
        "Acid digestion (microwave oven)": (0, 1),
        "Spectrometer": (0, 2),
        "Raw spectra": (2, 2),
        "Reference library": (3, 2),
        "Peak fitting": (2, 3),
        "Fit good?": (2, 4),
        "Lead concentration": (2, 5),
        "Discarded (n = 12)": (4, 6),
    }
    samples, digestion, meter, spectra, library, fitting, test, lead, discarded = units
    links = [(samples, digestion), (digestion, meter), (meter, spectra), (spectra, fitting)]
    links += [(library, fitting, "templates"), (fitting, test), (test, lead, "Y")]
    modules = [("(a) Wet laboratory", (0, 0), (0, 2)), ("(b) Computing", (2, 3), (2, 5))]
    caption = "Figure 1: Assay. Peak fitting is repeated for 3 wavelengths."
    return draw(units, [*links, (test, discarded, "N")], modules, caption)


@pytest.fixture(scope="module")
def speech(draw):
    units = {
        "语音信号": (0, 0),
        "特征提取": (0, 1),
        "声学模型": (2, 1),
        "解码器": (2, 2),
        "词典": (3, 2),
    }
    links = [
        ("语音信号", "特征提取"),
        ("特征提取", "声学模型"),
        ("声学模型", "解码器"),
        ("词典", "解码器"),
    ]
    return draw(units, links, [("前端", (0, 0), (0, 1)), ("识别系统", (2, 3), (1, 2))])


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("Which instrument records the raw spectra?", "Spectrometer"),
        ("What is produced by the spectrometer?", "Raw spectra"),
        ("Which step consumes the raw spectra?", "Peak fitting"),
        ("Which step fits peaks?", "Peak fitting"),
        ("Which device is used for acid digestion?", "microwave oven"),
        ("What is the relation between the spectrometer and the raw spectra?", "Produce"),
        ("How do the raw spectra relate to fitting the peaks?", "Used For"),
        ("In panel (b), how is Peak fitting related to the Reference library?", "Used For"),
        ("How is the Spectrometer related to the wet laboratory?", "Belong To"),
        ("In which part of the figure are peaks fitted?", "(b) Computing"),
        ("Which panel shows the spectrometer?", "(a)"),
        ("Where is the reference library?", "(b) Computing"),
        ("Besides the raw spectra, what does peak fitting use?", "Reference library"),
        ("Which instrument is in the wet laboratory?", "Spectrometer"),
        ("What does the reference library send to peak fitting?", "templates"),
        ("What happens when the fit is not good?", "Discarded"),
        ("Which module comes after the wet laboratory?", "Computing"),
        ("How many samples were discarded?", "12"),
        ("For how many wavelengths is peak fitting repeated?", "3"),
        ("What is the Spectrometer?", None),
        ("What does the spectrometer cost?", None),
        ("Which company makes the spectrometer?", None),
        ("How is the spectrometer related to the centrifuge?", None),
        ("How is the Reference library related to the Soil samples?", None),
        ("Which module contains the centrifuge?", None),
        ("How many technicians are needed?", None),
    ],
)
def test_english(ask, soil, question, wanted):
    assert ask(soil, question) == wanted


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("哪个模型接收特征提取的结果？", "声学模型"),
        ("哪一步负责提取语音的特征？", "特征提取"),
        ("语音信号与特征提取是什么关系？", "Used For"),
        ("解码器位于哪个模块？", "识别系统"),
        ("除了声学模型，解码器还使用什么？", "词典"),
        ("识别系统由哪些部分组成？", "声学模型, 解码器, 词典"),
        ("词典的作者是谁？", None),
    ],
)
def test_chinese(ask, speech, question, wanted):
    assert ask(speech, question) == wanted


def test_a_relation_is_traced_to_its_module_link_and_spans(soil):
    trace = answer(soil, "How do the raw spectra relate to peak fitting?").trace
    assert [module.text for module in trace.path] == ["", "(b) Computing"]
    assert [node.text for node in trace.nodes] == ["Raw spectra", "Peak fitting"]
    assert len(trace.links) == 1
    assert {span.source for span in trace.spans} >= {"ocr", "description"}


def test_links_and_frames_answer_where_the_scene_graph_is_withheld(ask, soil):
    bare = Diagram(width=soil.width, height=soil.height, nodes=soil.nodes)
    assert ask(bare, "How does Peak fitting relate to Fit good?") == "Precede"
    assert ask(bare, "What is produced by the spectrometer?") == "Raw spectra"


def test_an_empty_diagram_or_question_gets_a_reason(ask, soil):
    assert ask(Diagram(width=1, height=1), "How many nodes are in the graph?") is None
    assert ask(soil, " ") is None
    assert ask(soil, "What is " * 1000) is None


WORDS = 'what which how many is the of to from in not between and or after relation 哪 什么 的 之后 “ ” " ? ( ) 12 (a) Y Spectrometer Computing spectra fitting templates'.split()  # noqa: E501, SIM905


@given(
    question=st.text(max_size=20) | st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join),
    choices=st.none() | st.lists(st.sampled_from([*WORDS, ""]), min_size=1, max_size=3),
)
def test_any_text_gets_a_sound_trace_or_a_reason(soil, question, choices):
    found = answer(soil, question, choices)
    assert not list(trace_faults(soil, found.trace))
    assert found.answer in choices if choices else found.answer or found.reason
