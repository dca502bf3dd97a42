import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
STEP_KB = 1100


def test_a_run_on_a_full_disk_says_so_and_goes_on_when_there_is_room(
    new_home, inputs, tmp_path, is_undisturbed
):
    (disk := tmp_path / "disk").mkdir()
    trial = [*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", disk]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("a small disk needs Linux's `unshare`, and leave to mount a tmpfs in it")
    script = Path(__file__).with_name("small_disk.py")
    command = [*PRIVATE_MOUNTS, sys.executable, "-P", script, disk, inputs, new_home, str(STEP_KB)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *stopped, last = map(json.loads, done.stdout.splitlines())
    assert last == [0, ""]
    assert len(stopped) >= 2
    for status, complaints in stopped:
        assert status == 1
        assert "is full" in complaints or "No space left" in complaints
        assert "Traceback" not in complaints
    assert is_undisturbed(new_home)
