"""Which assets a run builds."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

import dagster as dg

from figtrace.doctor.install import how_to_get
from figtrace.settings import UsageError
from orchestration.tags import EXTRA, ON_DEMAND

_MODULE_OF_EXTRA = {"train": "accelerate", "easyocr": "easyocr"}


class Selection(NamedTuple):
    assets: list[str]
    skipped: list[str]  # a line for each group that lacks its extra


def select_assets(specs: Sequence[dg.AssetSpec], names: Sequence[str]) -> Selection:
    """`names` are groups or single assets. With none, every group."""
    groups = {spec.group_name or "" for spec in specs}
    known = groups | {spec.key.to_user_string() for spec in specs}
    if unknown := [name for name in names if name not in known]:
        choices = ", ".join(sorted(groups))
        raise UsageError(f"--select {unknown[0]}: no such group or asset; the groups are {choices}")
    assets, lacking = [], defaultdict(list)
    for spec in specs:
        name, extra = spec.key.to_user_string(), spec.tags.get(EXTRA)
        by_group = spec.group_name in (names or groups) and not ON_DEMAND.keys() & spec.tags.keys()
        if not by_group and name not in names:
            continue
        if extra and not find_spec(_MODULE_OF_EXTRA[extra]):
            lacking[spec.group_name, extra].append(name)
        else:
            assets.append(name)
    skipped = (
        f"Skipped {group} ({', '.join(sorted(left))}): {how_to_get(extra)}."
        for (group, extra), left in lacking.items()
    )
    return Selection(assets, sorted(skipped))
