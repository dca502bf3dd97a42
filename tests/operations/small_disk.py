"""Runs `figtrace run` on a real disk that is too small, and grows it until the run ends well.

Start it in a mount namespace of its own, with the disk's folder, the inputs, a home to start from
and in which to leave the result, and the step in kilobytes. It prints each run's status and errors.
"""

import io
import json
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from figtrace.cli import main

MOST_RUNS = 12


def mount(disk, options):
    subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], check=True)


def run(inputs, home):
    sys.argv = ["figtrace", "run", inputs, "--home", str(home), "--jobs", "1"]
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as complaints:
        try:
            main()
        except SystemExit as ending:
            return ending.code, complaints.getvalue()


if __name__ == "__main__":
    disk, inputs, kept, step = sys.argv[1:]
    mount(disk, "size=1m")
    home = shutil.copytree(kept, Path(disk, "home"))
    for number in range(MOST_RUNS):
        room = 4 + number * int(step)
        mount(disk, f"remount,size={shutil.disk_usage(disk).used // 1024 + room}k")
        status, complaints = run(inputs, home)
        print(json.dumps([status, complaints]), flush=True)
        if status == 0:
            break
    shutil.copytree(home, kept, dirs_exist_ok=True)
