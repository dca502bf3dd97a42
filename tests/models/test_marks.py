import numpy as np
import pytest
import torch
from mlflow import MlflowClient

from figtrace.models.marks import batches, validation
from figtrace.models.marks.network import MarksNetwork
from figtrace.models.marks.recording import train_and_record
from figtrace.models.marks.training import train
from figtrace.reading.maps import WEIGHTS, run_network
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.tracking import tracking_uri


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SHAPES", ((2, 96),))
    monkeypatch.setattr(validation, "DIAGRAMS", 4)


def test_training_is_recorded_and_its_onnx_file_is_the_trained_network(tmp_path):
    home = Home.create(tmp_path, {"marks.steps": 3})
    trained = train_and_record(home, {}, lambda line: None)

    client = MlflowClient(tracking_uri(home))
    run = client.get_run(trained.run_id)
    assert (run.info.status, run.data.params["steps"]) == ("FINISHED", "3")
    assert {"loss", "line_f1"} <= run.data.metrics.keys()
    assert [file.path for file in client.list_artifacts(trained.run_id)] == ["marks.onnx"]

    network = MarksNetwork().eval()
    network.load_state_dict(torch.load(trained.path.with_name("checkpoint.pt"))["weights"])
    picture = np.random.default_rng(0).integers(0, 256, (96, 160, 3), dtype=np.uint8)
    lines, _ = network(torch.from_numpy(picture).permute(2, 0, 1)[None].float())
    expected = lines.sigmoid()[0, 0].detach().numpy()
    assert np.allclose(run_network(picture, trained.path).lines, expected, atol=1e-4)


def test_training_lowers_the_loss_and_goes_on_from_its_checkpoint(tmp_path):
    losses = {}
    for steps in (3, 40):
        train(steps, 0, tmp_path / "checkpoint.pt", None, losses.__setitem__)
    train(40, 0, tmp_path / "checkpoint.pt", None, lambda *_: pytest.fail("it was finished"))
    assert losses[40] < losses[3]


def test_a_file_that_is_no_font_is_refused_before_training(tmp_path):
    (tmp_path / "font.ttf").write_text("words")
    home = Home.create(tmp_path / "home", {"marks.chinese_font": tmp_path / "font.ttf"})
    with pytest.raises(UsageError, match=r"font\.ttf"):
        train_and_record(home, {}, print)


def test_the_shipped_network_finds_the_marks_of_unseen_diagrams():
    scores = validation.pixel_scores(WEIGHTS)
    assert min(scores[f"{name}_f1"] for name in ("unit", "text", "rim", "line")) > 0.7
    assert WEIGHTS.stat().st_size < 6_000_000
