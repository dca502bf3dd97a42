"""The readers and the answerer that are compared, from their names."""

from typing import NamedTuple

from figtrace.settings import Settings, UsageError
from figtrace.settings.vision import VisionSettings

GOLD, OFFLINE = "gold", "offline"


class Contenders(NamedTuple):
    readers: dict[str, Settings]  # each with the settings that it reads under
    answerer: str
    model: VisionSettings | None  # the answerer's


def contenders(settings: Settings) -> Contenders:
    has_model = settings.vision.is_set
    names = settings.evaluation.readers or (("local", "hybrid", "vlm") if has_model else ("local",))
    readers = {name: _reader(name, settings) for name in names}
    answerer = settings.evaluation.answerer or ("vlm" if has_model else OFFLINE)
    if answerer == OFFLINE:
        return Contenders(readers, OFFLINE, None)
    if answerer.partition(":")[0] != "vlm":
        raise UsageError(f"{answerer} is no answerer: use offline, vlm or vlm:MODEL")
    model = _model(answerer, settings).require(f"the answerer {answerer}")
    return Contenders(readers, f"vlm:{model.model}", model)


def _reader(name: str, settings: Settings) -> Settings:
    if name in ("local", GOLD):
        return settings.model_copy(update={"reader": "local"})
    if (kind := name.partition(":")[0]) not in ("hybrid", "vlm"):
        raise UsageError(
            f"{name} is no reader: use local, hybrid, vlm, hybrid:MODEL, vlm:MODEL or gold"
        )
    model = _model(name, settings).require(f"the reader {name}")
    return settings.model_copy(update={"reader": kind, "vision": model})


def _model(name: str, settings: Settings) -> VisionSettings:
    """MODEL is one of `evaluation.models`, or else another model on the server of `[vision]`."""
    if not (wanted := name.partition(":")[2]):
        return settings.vision
    if other := settings.evaluation.models.get(wanted):
        # The key of one server must not go to another because a line was left out.
        if "key_variable" not in other.model_fields_set:
            raise UsageError(f"evaluation.models.{wanted} needs a key_variable of its own")
        return other.model_copy(update={"model": other.model or wanted})
    return settings.vision.model_copy(update={"model": wanted})
