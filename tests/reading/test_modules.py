from tests.reading.sketching import Sketch, links, modules


def test_nested_tinted_and_dashed_containers_with_titles(reader):
    sketch = Sketch(400, 170)
    sketch.box(200, 85, size=(380, 150), fill="#eef5e6", line=False)
    sketch.text(200, 22, "Plant")
    sketch.box(140, 95, size=(230, 90), radius=8, dash=(4, 3))
    sketch.text(140, 62, "Cleaning")
    sketch.chain(100, "Sieve", "Wash", "Pack", left=80, fill="white")
    diagram = reader(sketch)
    assert modules(diagram) == {"Plant": ["Cleaning", "Pack"], "Cleaning": ["Sieve", "Wash"]}
    assert links(diagram) == {"Sieve > Wash", "Wash > Pack"}


def test_a_title_on_the_border_and_an_arrow_that_ends_on_it(reader):
    sketch = Sketch(380, 110)
    sketch.box(125, 60, size=(220, 70))
    sketch.box(70, 25, "Encoder", size=(48, 14), fill="white", line=False)
    sketch.chain(62, "Embed", "Attend", left=65)
    sketch.box(325, 60, "Tokens")
    sketch.arrow((289, 60), (235, 60))
    diagram = reader(sketch)
    assert modules(diagram) == {"Encoder": ["Attend", "Embed"]}
    assert links(diagram) == {"Embed > Attend", "Tokens > Encoder"}


def test_lanes(reader):
    sketch = Sketch(300, 180)
    for y, title, tint in [(50, "Buyer", "#fdf0dc"), (130, "Seller", "#e0ecfa")]:
        sketch.box(150, y, size=(280, 80), fill=tint)
        sketch.text(22, y, title, angle=90)
    sketch.chain(50, "Order", "Pay", left=100, fill="white")
    sketch.chain(130, "Accept", "Ship", left=100, fill="white")
    sketch.arrow((100, 65), (100, 115))
    diagram = reader(sketch)
    assert modules(diagram) == {"Buyer": ["Order", "Pay"], "Seller": ["Accept", "Ship"]}
    assert "Order > Accept" in links(diagram)


def test_panels_marked_only_by_their_tags(reader):
    sketch = Sketch(480, 100).chain(35, "Heat", "Melt").chain(35, "Cool", "Set", left=300)
    sketch.text(115, 80, "(a)")
    sketch.text(360, 80, "(b)")
    assert modules(reader(sketch)) == {"(a)": ["Heat", "Melt"], "(b)": ["Cool", "Set"]}


def test_bands_marked_only_by_headings_and_white_space(reader):
    sketch = Sketch(320, 150).chain(35, "Collect", "Fit", left=130)
    sketch.chain(115, "Observe", "Predict", left=130)
    sketch.text(35, 35, "Training")
    sketch.text(35, 115, "Testing")
    expected = {"Training": ["Collect", "Fit"], "Testing": ["Observe", "Predict"]}
    assert modules(reader(sketch)) == expected


def test_a_brace_gathers_what_it_spans(reader):
    sketch = Sketch(360, 110).chain(30, "Grind", "Brew", "Serve")
    bend = [(0, 0), (1, 3), (4, 5), (92, 5), (95, 7), (96, 10)]
    sketch.line(*((19 + x, 51 + y) for x, y in bend), *((211 - x, 51 + y) for x, y in bend[::-1]))
    sketch.text(115, 72, "Kitchen")
    assert modules(reader(sketch)) == {"Kitchen": ["Brew", "Grind"]}


def test_remarks_make_no_module(reader):
    sketch = Sketch(360, 110).chain(50, "Grind", "Brew", "Serve")
    sketch.text(180, 95, "All times are in minutes")
    assert modules(reader(sketch)) == {}
