from tests.reading.sketching import Sketch, links, read, units


def test_shapes_and_line_styles_are_named(reader):
    sketch = Sketch()
    sketch.box(60, 40, "Plain")
    sketch.box(180, 40, "Soft", radius=9, dash=(3, 2))
    sketch.ellipse(300, 40, "Round")
    sketch.polygon((60, 100), (110, 130), (60, 160), (10, 130))
    sketch.text(60, 130, "Choice")
    sketch.polygon((150, 115), (225, 115), (210, 145), (135, 145))
    sketch.text(180, 130, "Input")
    sketch.polygon((250, 130), (275, 115), (325, 115), (350, 130), (325, 145), (275, 145))
    sketch.text(300, 130, "Prepare")
    assert {u.text: (u.shape, u.style) for u in reader(sketch).units} == {
        "Plain": ("rectangle", "solid"),
        "Soft": ("rounded rectangle", "dashed"),
        "Round": ("ellipse", "solid"),
        "Choice": ("diamond", "solid"),
        "Input": ("parallelogram", "solid"),
        "Prepare": ("hexagon", "solid"),
    }


def test_a_cylinder_is_one_unit(reader):
    sketch = Sketch(260, 110)
    sketch.box(55, 55, "Query")
    sketch.ellipse(180, 78, size=(70, 16), fill="white")
    sketch.box(180, 55, size=(70, 46), fill="white", line=False)
    sketch.line((145, 32), (145, 78))
    sketch.line((215, 32), (215, 78))
    sketch.ellipse(180, 32, size=(70, 16), fill="white")
    sketch.text(180, 60, "Archive")
    sketch.arrow((91, 55), (145, 55))
    diagram = reader(sketch)
    assert {u.text: u.shape for u in diagram.units} == {"Query": "rectangle", "Archive": "cylinder"}
    assert links(diagram) == {"Query > Archive"}


def test_stacked_copies_are_one_unit_without_the_text_that_they_hide(reader):
    sketch = Sketch(260, 100)
    sketch.box(55, 50, "Master")
    for shift in (8, 4, 0):
        sketch.box(180 + shift, 50 - shift, "Worker", fill="white")
    sketch.arrow((91, 50), (144, 50))
    diagram = reader(sketch)
    assert units(diagram) == ["Master", "Worker"]
    assert links(diagram) == {"Master > Worker"}


def test_abutting_cells_are_separate_units(reader):
    sketch = Sketch(260, 130)
    for index, name in enumerate(["Red", "Green", "Blue"]):
        sketch.box(80 + 50 * index, 30, name, size=(50, 26), fill="#e8f0ff")
    sketch.box(130, 100, "Mixer", size=(150, 28))
    sketch.arrow((130, 43), (130, 86))
    diagram = reader(sketch)
    assert units(diagram) == ["Blue", "Green", "Mixer", "Red"]
    assert links(diagram) == {"Green > Mixer"}


def test_light_text_on_dark_fills_in_several_lines(reader):
    style = {"fill": "#1b3a6b", "line": False, "colour": "white"}
    diagram = reader(Sketch(360, 70).chain(35, "Raw\nsignal", "Band\nfilter", "Peaks", **style))
    assert links(diagram) == {"Raw signal > Band filter", "Band filter > Peaks"}
    assert {unit.colour for unit in diagram.units} == {"#1b3a6b"}


def test_turned_text(reader):
    sketch = Sketch(340, 120).chain(60, "Source", "Sample")
    sketch.box(280, 60, "Pooling layer", size=(26, 90), angle=90)
    sketch.arrow((211, 60), (267, 60))
    assert "Sample > Pooling layer" in links(reader(sketch))


def test_a_subscript_stays_with_its_symbol():
    sketch = Sketch(240, 70).chain(35, "Input", "")
    sketch.text(172, 34, "h")
    sketch.text(177, 38, "2", size=7)
    assert links(read(sketch.artwork())) == {"Input > h2"}


def test_unboxed_text_is_a_unit_only_at_the_end_of_a_link(reader):
    sketch = Sketch(300, 130)
    sketch.text(45, 40, "Rainfall")
    sketch.box(200, 40, "Model")
    sketch.arrow((70, 40), (164, 40))
    sketch.text(150, 110, "Drawn to no scale")
    diagram = reader(sketch)
    assert units(diagram) == ["Model", "Rainfall"]
    assert links(diagram) == {"Rainfall > Model"}
    assert "Drawn to no scale" in [node.text for node in diagram.nodes]


def test_an_icon_takes_the_label_under_it(reader):
    sketch = Sketch(260, 110)
    sketch.text(50, 42, "☎", "#c0392b", size=40, font="ZapfDingbats")
    sketch.text(50, 70, "Caller")
    sketch.box(190, 42, "Exchange")
    sketch.arrow((74, 42), (154, 42))
    diagram = reader(sketch)
    assert links(diagram) == {"Caller > Exchange"}
    assert {unit.text: unit.type for unit in diagram.units}["Caller"] == "Icon"


def test_a_sign_alone_in_a_circle_is_an_icon(reader):
    sketch = Sketch(300, 70)
    sketch.box(50, 35, "Noise")
    sketch.ellipse(150, 35, "+", size=(20, 20))
    sketch.box(250, 35, "Output")
    sketch.arrow((86, 35), (140, 35))
    sketch.arrow((160, 35), (214, 35))
    assert links(reader(sketch)) == {"Noise > ", " > Output"}
