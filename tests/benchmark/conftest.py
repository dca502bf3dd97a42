from types import SimpleNamespace

import pytest
from PIL import Image

from figtrace.benchmark.annotation.archive import Archive, Card
from figtrace.benchmark.annotation.intake import take_in
from figtrace.benchmark.annotation.standing import Standing
from figtrace.diagram import FigureContext, Snippet
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256
from tests.benchmark.exports import HEIGHT, WIDTH, save


@pytest.fixture(scope="session")
def plant_context():
    text = "Water comes first. The pump fills the\ntank at 2 bar."
    return FigureContext(paragraphs=(Snippet(text=text, origin="body", page=2, offset=100),))


@pytest.fixture
def lab(tmp_path, plant_context):
    """A home whose archive knows the figure `plant`, and ways to hand in work."""
    home, picture = Home.create(tmp_path / "home"), tmp_path / "plant.png"
    Image.new("RGB", (WIDTH, HEIGHT), "white").save(picture)
    about = {"width": WIDTH, "height": HEIGHT, "genre": "process", "context": plant_context}
    card = Card(
        figure_id="plant", picture="plant.png", picture_sha256=file_sha256(picture), **about
    )
    archive = Archive.real(home)
    archive.keep_card(card, picture)

    def take(file, **options):
        return take_in(home, archive, [file], **options)[0]

    return SimpleNamespace(
        home=home,
        archive=archive,
        take=take,
        hand_in=lambda *tasks, **options: take(save(tmp_path / "export.json", *tasks), **options),
        standing=lambda: Standing.of(home, archive),
    )
