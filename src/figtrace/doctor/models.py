"""The weights that reading and training need."""

import os
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from figtrace.doctor.finding import Finding, note, ok, one_line, problem
from figtrace.doctor.install import REINSTALL, how_to_get, unmet_requirements
from figtrace.settings import Settings
from figtrace.settings.reading import ReadingSettings
from figtrace.settings.training import UNTRAINED


def check_models(settings: Settings) -> Iterator[Finding]:
    from figtrace.reading.maps import WEIGHTS

    yield _networks("reader", [WEIGHTS])
    yield _rapidocr() if settings.reading.ocr == "rapidocr" else _easyocr(settings.reading)
    if not unmet_requirements("train"):
        recipe = settings.training.recipe(settings.profile, "image")
        for kind, name in (("text", recipe.text_encoder), ("image", recipe.image_encoder)):
            if name != UNTRAINED:
                yield _encoder(kind, name)
        yield _gpu(settings.profile)


def _networks(subject: str, files: list[Path]) -> Finding:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    for file in files:
        try:
            onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no common base
            return problem(subject, f"{file} does not load: {one_line(error)}", REINSTALL)
    return ok(subject, f"loaded {', '.join(file.name for file in files)}")


def _rapidocr() -> Finding:
    """Not through RapidOCR itself, which downloads a model that is missing."""
    spec = find_spec("rapidocr")
    folder = Path(spec.origin).parent / "models" if spec and spec.origin else None
    found = [sorted(folder.glob(f"*_{part}_*.onnx")) if folder else [] for part in ("det", "rec")]
    if not all(found):
        return problem("ocr", "RapidOCR or the models that come with it are missing", REINSTALL)
    return _networks("ocr", [file for files in found for file in files])


def _easyocr(reading: ReadingSettings) -> Finding:
    if unmet_requirements("easyocr"):
        return problem("ocr", "reading.ocr is easyocr, which is missing", how_to_get("easyocr"))
    own = os.environ.get("EASYOCR_MODULE_PATH") or Path.home() / ".EasyOCR"
    folder = reading.easyocr_models or Path(own, "model")
    weights = [file.name for file in sorted(folder.glob("*.pth"))]
    if len(weights) >= 2:  # one finds the lines, and one reads them
        return ok("ocr", f"{folder} holds {', '.join(weights)}")
    detail = f"{folder} lacks EasyOCR's weights"
    if reading.easyocr_models:
        return problem("ocr", detail, "put them there, or unset reading.easyocr_models")
    return note("ocr", detail, "the first run downloads them; offline, set reading.easyocr_models")


def _encoder(kind: str, name: str) -> Finding:
    from huggingface_hub import try_to_load_from_cache

    subject, setting = f"{kind} encoder", f"training.{kind}_encoder"
    if Path(name, "config.json").is_file():
        return ok(subject, f"in the folder {name}")
    if Path(name).is_absolute() or name.count("/") > 1 or name.startswith((".", "~")):
        return problem(subject, f"{name} holds no config.json", f"correct {setting}")
    try:
        cached = try_to_load_from_cache(name, "config.json")
    except ValueError:
        return problem(subject, f"{name} is no folder and no model's name", f"correct {setting}")
    if isinstance(cached, str):
        return ok(subject, f"{name} is in the Hugging Face cache")
    remedy = f"training downloads it; offline, set {setting} to its folder"
    return note(subject, f"{name} is not on this machine", remedy)


def _gpu(profile: str) -> Finding:
    if not shutil.which("nvidia-smi"):  # spares the seconds that importing torch takes
        if profile != "paper":
            return ok("gpu", "no NVIDIA driver, and this profile needs none")
        return note("gpu", "no NVIDIA driver", "train the profile `paper` on a machine with a GPU")
    import torch

    if count := torch.cuda.device_count():
        return ok("gpu", f"{count} × {torch.cuda.get_device_name()}")
    remedy = "install a CUDA build of torch that suits the driver, or train on the CPU"
    return note(
        "gpu", f"an NVIDIA driver is here, but torch {torch.__version__} sees no GPU", remedy
    )
