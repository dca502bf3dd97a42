"""Training the marks network in a home, as a run in MLflow."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFError

from figtrace.flowcharts.styled.wording import register_font
from figtrace.models.marks.training import save_as_onnx, train
from figtrace.models.marks.validation import pixel_scores
from figtrace.settings import UsageError
from figtrace.store.atomic import atomic_path
from figtrace.store.home import Home
from figtrace.store.tracking import tracked_run


class Trained(NamedTuple):
    path: Path
    run_id: str
    scores: dict[str, float]


def train_and_record(home: Home, tags: Mapping[str, str], say: Callable[[str], None]) -> Trained:
    """A run that was cut short goes on from its last checkpoint."""
    settings = home.settings.marks
    steps, font = settings.steps_for(home.settings.profile), settings.chinese_font
    try:
        font_name = register_font(font) if font else "none"
    except TTFError as error:
        raise UsageError(f"{font}: marks.chinese_font must be a TrueType font: {error}") from error
    folder = home.path / "models" / "marks" / f"steps-{steps}-seed-{settings.seed}-font-{font_name}"
    folder.mkdir(parents=True, exist_ok=True)
    parameters = {"steps": steps, "seed": settings.seed, "chinese_font": font_name}
    with tracked_run(home, "marks-network", parameters, tags) as run:

        def report(step: int, loss: float) -> None:
            run.log_metrics({"loss": loss}, step)
            say(f"step {step:,} of {steps:,}: loss {loss:.3f}")

        network = train(steps, settings.seed, folder / "checkpoint.pt", font, report)
        with atomic_path(folder / "marks.onnx") as draft:
            save_as_onnx(network, draft)
        scores = pixel_scores(folder / "marks.onnx")
        run.log_metrics(scores, steps)
        run.log_file(folder / "marks.onnx")
    return Trained(folder / "marks.onnx", run.id, scores)
