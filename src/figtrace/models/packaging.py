"""A model as an MLflow folder: an entry file, figtrace's code, safetensors, pins and a card."""

import base64
import logging
import shutil
import tempfile
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import jinja2
import mlflow.pyfunc
from mlflow.models import ModelSignature
from mlflow.types.schema import AnyType, Array, ColSpec, DataType, Schema

import figtrace
from figtrace.models.examples import Example
from figtrace.models.frames import frame_of
from figtrace.models.outcome import Outcome
from figtrace.models.scores import CATEGORIES
from figtrace.settings import bundled

CARD = "README.md"
SIGNATURE = ModelSignature(
    inputs=Schema(
        [
            ColSpec(DataType.string, "question"),
            ColSpec(Array(DataType.string), "choices"),
            ColSpec(AnyType(), "image", required=False),
            ColSpec(AnyType(), "graph", required=False),
        ]
    ),
    outputs=Schema([ColSpec(DataType.string, "answer"), ColSpec(DataType.double, "confidence")]),
)
# figtrace itself travels as code, so these are what it imports when it answers.
_COMMON = "mlflow numpy opencv-python-headless pandas pillow psutil pyarrow pydantic"
_TORCH = "accelerate safetensors tokenizers torch transformers"
_READING = "filelock onnxruntime pypdfium2 rapidfuzz rapidocr scikit-image scipy shapely"
_NEEDS = {"text": _TORCH, "image": _TORCH, "graph": f"{_TORCH} {_READING}", "reader": _READING}


def requirements(name: str) -> list[str]:
    """Without a build's mark, such as `+cpu`, which no index would find."""
    names = sorted(f"{_COMMON} {_NEEDS[name]}".split())
    return [f"{package}=={version(package).partition('+')[0]}" for package in names]


def model_card(outcome: Outcome) -> str:
    template = bundled("mlflow", "model_card.md.jinja").read_text("utf-8")
    return jinja2.Template(template, trim_blocks=True, undefined=jinja2.StrictUndefined).render(
        outcome=outcome, categories=CATEGORIES, version=version("figtrace")
    )


def package(outcome: Outcome, weights: Path | None, examples: Sequence[Example], out: Path) -> None:
    """`weights` is a baseline's folder. `examples`, with pictures, become the input example."""
    logging.getLogger("mlflow.utils.environment").setLevel(logging.ERROR)  # uv installs no pip
    example = frame_of(examples)
    example["image"] = [base64.b64encode(image).decode() for image in example["image"]]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="mlflow")  # advice on type hints
        code = shutil.copytree(
            Path(figtrace.__file__).parent,
            Path(folder, "figtrace"),
            ignore=shutil.ignore_patterns("__pycache__", "code_location"),
        )
        mlflow.pyfunc.save_model(
            out,
            python_model=str(bundled("mlflow", "baseline.py" if weights else "reader.py")),
            artifacts={"baseline": str(weights)} if weights else None,
            code_paths=[str(code)],
            signature=SIGNATURE,
            input_example=example,
            pip_requirements=requirements(outcome.name),
        )
    (out / CARD).write_text(model_card(outcome), "utf-8")
