import pytest

FILLER = [f"Paragraph {n} is about something else altogether." for n in range(6)]


def test_a_unit_keeps_the_sentences_that_name_it_nearest_first(read):
    body = [
        "Every heat exchanger fouls with time.",
        *FILLER,
        "Figure 1 shows the plant. Water enters the heat ex- changers from below.",
    ]
    reading = read(["Heat exchanger", "Boiler"], caption="Fig. 1. The heat exchanger.", body=body)
    assert reading.snippets("Heat exchanger") == [
        "The heat exchanger.",
        "Water enters the heat ex- changers from below.",
        "Every heat exchanger fouls with time.",
    ]
    assert reading.snippets("Boiler") == []
    for snippet in reading.nodes["Heat exchanger"].snippets:
        assert reading.page.startswith(snippet.text, snippet.offset)


def test_the_number_of_snippets_is_a_setting(read):
    body = ["Figure 1 shows the steam boiler. The steam boiler is very old."]
    assert len(read(["Steam boiler"], body=body, snippets_per_node=1).snippets("Steam boiler")) == 1


@pytest.mark.parametrize(
    ("unit", "body"),
    [
        ("Data", ["Figure 1 was drawn before the data came."]),
        ("Boiler", ["Figure 1 shows the whole plant.", *FILLER, "A boiler exploded here in 1901."]),
        ("OR", ["Figure 1 shows one or two gates."]),
        ("a", ["Figure 1 shows a small plant."]),
        ("12", ["Figure 1 shows all 12 of them."]),
        ("Index", ["Figure 1 shows the vector index at work."]),
        ("Heat exchanger", ["References", "Roe, R. A study of the heat exchanger in practice."]),
        ("Heat exchanger", ["2.1 The heat exchanger and its uses"]),
        ("FILTER", ["Figure 1 shows the whole plant.", *FILLER, "We filter out all the noise."]),
        ("Stage 1", ["The five stages are in Figure 1 as well."]),
        ("Remove short reads", ["Figure 1 shows how we remove adapters from long reads."]),
    ],
)
def test_a_doubtful_match_is_no_snippet(read, unit, body):
    assert read([unit, "Vector index"], body=body).snippets(unit) == []


def test_a_reworded_match_goes_to_the_unit_that_fits_best(read):
    units = ["Heated inlet water tank", "Heated outlet water tank"]
    reading = read(units, body=["In Figure 1 the tank of heated inlet water is full."])
    assert [len(reading.snippets(unit)) for unit in units] == [1, 0]


def test_loose_text_gets_snippets_too(read):
    body = ["Figure 1 marks the service hatch in red."]
    reading = read(["Pump", {"text": "Service hatch", "shape": None}], body=body)
    assert reading.snippets("Service hatch") == body


def test_a_common_word_counts_beside_another_unit(read):
    body = ["In Figure 1 the data enter the vector index."]
    assert read(["Data", "Vector index"], body=body).snippets("Data") == body


@pytest.mark.parametrize(
    ("unit", "sentence"),
    [
        ("Evaluate candidate routes", "Figure 1 ends with the evaluation of each candidate route."),
        ("计算裂缝宽度", "如图1所示，系统随后计算裂缝的宽度。"),
        ("特征提取", "如图1所示，特征提取在本地完成。"),
    ],
)
def test_a_label_is_found_reworded_and_in_chinese(read, unit, sentence):
    assert read([unit], body=[sentence]).snippets(unit) == [sentence]


def test_a_connector_needs_a_trigger_word_or_its_label(read):
    sentences = [
        "Figure 1 has a pump and a tank.",
        "The pump feeds the tank.",
        "Any overflow leaves the tank at once.",
    ]
    links = [("Pump", "Tank"), ("Tank", "Drain", {"label": "overflow"})]
    reading = read(["Pump", "Tank", "Drain"], links, body=[" ".join(sentences)])
    assert (reading.snippets("c0"), reading.snippets("c1")) == ([sentences[1]], [sentences[2]])


def test_a_module_keeps_sentences_on_its_title_and_on_its_members_together(read):
    sentences = [
        "Figure 1 shows the cooling loop.",
        "A pump and a valve sit there.",
        "The pump is very loud.",
    ]
    modules = {"Cooling loop": ["Pump", "Valve"]}
    reading = read(
        ["Pump", "Valve"], [], modules, caption="Figure 1: A plant.", body=[" ".join(sentences)]
    )
    assert reading.snippets("Cooling loop") == sentences[:2]
    assert reading.snippets("root") == ["A plant."]


@pytest.mark.parametrize(
    ("caption", "first", "second"),
    [
        (
            "Figure 1: Two rigs. (a) Old rig. (b) New rig, like (a).",
            "(a) Old rig.",
            "(b) New rig, like (a).",
        ),
        (
            "Figure 1: Rigs. The old one (A) and the new one (B).",
            "The old one (A)",
            "the new one (B)",
        ),
        ("Figure 1: Rigs. (a, b) Both rigs.", "(a, b) Both rigs.", "(a, b) Both rigs."),
        ("图1 装置。（a）旧装置；（b）新装置", "（a）旧装置；", "（b）新装置"),
    ],
)
def test_a_panel_gets_its_part_of_the_caption(read, caption, first, second):
    tag = {"text": "(b)", "shape": None}
    reading = read(
        ["Pump", "Fan", tag], [], {"(a)": ["Pump"], "untitled": ["Fan", "(b)"]}, caption=caption
    )
    assert (reading.snippets("(a)"), reading.snippets("untitled")) == ([first], [second])


def test_a_unit_in_two_panels_gets_the_sentence_on_its_own(read):
    sentences = ["The pump runs slowly (Figure 1a).", "The pump runs fast (Figure 1b)."]
    units = [{"id": "slow", "text": "Pump"}, {"id": "fast", "text": "Pump"}]
    modules = {"(a)": ["slow"], "(b)": ["fast"]}
    reading = read(units, [], modules, caption="Figure 1: Modes.", body=[" ".join(sentences)])
    assert reading.snippets("slow") == reading.snippets("(a)") == sentences[:1]
    assert reading.snippets("fast") == sentences[1:]


def test_an_unlabelled_picture_takes_its_name_from_its_panels_caption(read):
    photo = {"id": "photo", "type": "Image", "shape": None}
    caption = "Figure 1: The rig. (a) A confocal microscope, from above. (b) Its parts."
    reading = read([photo, "Lens"], [], {"(a)": ["photo"], "(b)": ["Lens"]}, caption=caption)
    assert reading.types == {"confocal microscope": "Tool", "Lens": "Tool"}
