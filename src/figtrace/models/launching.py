"""Running a training here, or in a process for each GPU."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from figtrace.models.outcome import Check, Job
from figtrace.settings.training import TrainingSettings


def run_training(
    job: Job, data: Path, out: Path, settings: TrainingSettings, report: Callable[[Check], None]
) -> None:
    import torch

    gpus = torch.cuda.device_count()
    processes = settings.processes or gpus
    if processes <= 1:
        from figtrace.models.baselines.training import train

        return train(job, data, out, settings.micro_batch, report)
    # accelerate finds its processes by the variables that this launcher sets.
    launcher = ["torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [
        *(sys.executable, "-m", *launcher, f"--nproc-per-node={processes}"),
        *("-m", "figtrace.models.baselines", job.kind, f"--data={data}", f"--out={out}"),
        *(f"--micro-batch={settings.micro_batch}", f"--recipe={job.recipe.model_dump_json()}"),
    ]
    environment = os.environ | ({} if gpus else {"ACCELERATE_USE_CPU": "true"})
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
        try:
            for line in child.stdout or ():
                try:
                    check = Check.model_validate_json(line)
                except ValidationError:  # a library's own words
                    continue
                report(check)
        except BaseException:
            child.terminate()
            raise
    if child.returncode:
        raise RuntimeError(f"training on {processes} processes failed; their output says why")
    return None
