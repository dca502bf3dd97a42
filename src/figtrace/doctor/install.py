"""The packages, their compiled parts and the bundled files."""

import platform
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import PackageNotFoundError, requires, version

from packaging.requirements import Requirement

from figtrace.doctor.finding import Finding, note, ok, one_line, problem
from figtrace.settings import bundled

REINSTALL = "install figtrace again, as with `make install` in a clone"
EXTRAS = {"train": "training models", "easyocr": "--ocr easyocr", "cluster": "cluster.enabled"}
# Those with compiled parts, which can be installed and still fail to load.
_COMPILED = ("cv2", "duckdb", "onnxruntime", "pyarrow", "pygraphviz", "pypdfium2", "shapely")
_BUNDLED = ("workspace.yaml", "assets", "orchestration", "sql/schema", "samples/papers")


def check_install() -> Iterator[Finding]:
    yield ok("figtrace", f"{version('figtrace')} on Python {platform.python_version()}")
    if faults := unmet_requirements():
        yield problem("packages", "; ".join(faults), REINSTALL)
    else:
        yield ok("packages", "each is installed, at a version that fits")
    yield from _compiled()
    if lost := [name for name in _BUNDLED if not bundled(name).exists()]:
        yield problem("bundled files", f"{bundled()} lacks {', '.join(lost)}", REINSTALL)
    for extra, use in EXTRAS.items():
        if faults := unmet_requirements(extra):
            detail = f"needed only for {use}: {'; '.join(faults)}"
            yield note(f"extra {extra}", detail, how_to_get(extra))
        else:
            yield ok(f"extra {extra}", "installed")


def how_to_get(extra: str) -> str:
    return f'install the extra, as with pip install ".[{extra}]" in a clone'


def unmet_requirements(extra: str | None = None) -> list[str]:
    """Of the base install, or of one extra."""
    faults = []
    for wanted in map(Requirement, requires("figtrace") or []):
        in_base = not wanted.marker or wanted.marker.evaluate({"extra": ""})
        in_extra = not in_base and wanted.marker and wanted.marker.evaluate({"extra": extra or ""})
        if not (in_extra if extra else in_base):
            continue
        try:
            if not wanted.specifier.contains(found := version(wanted.name), prereleases=True):
                faults.append(f"{wanted.name} is {found}, not {wanted.specifier}")
        except PackageNotFoundError:
            faults.append(f"{wanted.name} is missing")
    return faults


def _compiled() -> Iterator[Finding]:
    for name in _COMPILED:
        try:
            import_module(name)
        except Exception as error:  # a mismatched build fails in many ways
            no_screen = "install opencv-python-headless in place of opencv-python"
            remedy = no_screen if "libGL" in str(error) else REINSTALL
            yield problem(name, f"does not load: {one_line(error)}", remedy)
