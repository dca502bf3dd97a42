import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

from figtrace.models.baselines.feed import Plan
from figtrace.models.baselines.training import CHECKPOINT, train
from figtrace.models.examples import Split
from figtrace.models.launching import run_training
from figtrace.models.outcome import read_outcome
from figtrace.settings import UsageError
from figtrace.settings.training import TrainingSettings

# With dropout and without the short run's aids, as in the paper.
BRIEF = {"batch": 16, "epochs": 2, "epoch_questions": 72, "patience": 99, "short_run": False}


class Killed(Exception):
    pass


def weights(folder):
    return load_file(folder / "model" / "model.safetensors")


def ignore(check):
    pass


def kill_at(step):
    def report(check):
        if check.step == step:
            raise Killed

    return report


def test_the_paper_profile_is_section_4_4(data):
    recipe = TrainingSettings().recipe("paper", "image")
    assert recipe.model_dump(exclude_none=True) == {
        "text_encoder": "google-bert/bert-base-uncased",
        "image_encoder": "google/vit-base-patch16-224-in21k",
        "learning_rate": 1e-5,
        "batch": 256,
        "epochs": 3,
        "checks_per_epoch": 5,
        "validation_share": 0.1,
        "patience": 3,
        "short_run": False,
        "seed": 0,
    }
    plan = Plan(recipe.model_copy(update={"batch": 16}), Split(data, "train"), 1)
    steps = range(1, plan.steps + 1)
    assert sum(map(plan.is_check, steps)) == 15 and plan.is_check(plan.steps)
    assert {plan.learning_rate(step) for step in steps} == {1e-5}


def test_an_epoch_has_each_question_once_and_can_be_entered_anywhere(data):
    split = Split(data, "train")
    shuffled = list(split.shuffled("seed"))
    assert sorted(shuffled, key=repr) == sorted(split, key=repr) and shuffled != list(split)
    assert list(split.shuffled("seed", len(split) - 7)) == shuffled[-7:]
    assert list(split.sample(0.1, 0)) == list(split.sample(0.1, 0))
    assert len({example.chart["chart_id"] for example in split.sample(0.1, 0)}) == 6


def test_a_killed_run_ends_with_the_weights_of_an_undisturbed_one(data, job, tmp_path):
    graph, reported = job("graph", **BRIEF), []
    train(graph, data, tmp_path / "whole", 64, ignore)
    with pytest.raises(Killed):
        train(graph, data, tmp_path / "cut", 64, kill_at(7))
    with pytest.raises(UsageError, match="another model, recipe or data set"):
        train(job("graph", **BRIEF, seed=1), data, tmp_path / "cut", 64, ignore)
    train(graph, data, tmp_path / "cut", 64, reported.append)

    assert [check.step for check in reported] == [8, 9, 10]
    assert read_outcome(tmp_path / "cut").checks == read_outcome(tmp_path / "whole").checks
    torch.testing.assert_close(weights(tmp_path / "cut"), weights(tmp_path / "whole"))
    assert not (tmp_path / "cut" / CHECKPOINT).exists()


def test_three_checks_with_no_gain_end_the_training(data, job, tmp_path):
    stuck = job("text", **BRIEF | {"patience": 3, "learning_rate": 1e-30})
    (tmp_path / CHECKPOINT).write_bytes(b"cut short")
    train(stuck, data, tmp_path, 64, ignore)
    assert [check.step for check in read_outcome(tmp_path).checks] == [1, 2, 3, 4]


def test_accumulating_and_sharing_a_batch_give_the_same_losses(data, job, tmp_path):
    graph = job("graph", batch=16, epoch_questions=56, patience=99)
    ways = {"whole": {}, "accumulated": {"micro_batch": 5}, "shared": {"processes": 2}}
    losses = {}
    for name, settings in ways.items():
        checks = []
        run_training(graph, data, tmp_path / name, TrainingSettings(**settings), checks.append)
        losses[name] = [check.loss for check in checks]
    assert len(losses["whole"]) == 4
    assert losses["accumulated"] == pytest.approx(losses["whole"], abs=1e-4)
    assert read_outcome(tmp_path / "shared").device.startswith("2 x ")
    assert losses["shared"] == pytest.approx(losses["whole"], abs=1e-4)


def test_the_core_trains_without_dagster_mlflow_or_duckdb(data, tmp_path):
    absent = ["dagster", "mlflow", "duckdb", "great_expectations", "pygraphviz", "cv2"]
    script = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({absent}));"
        "runpy.run_module('figtrace.models.baselines', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "image", "--data", data, "--out", tmp_path]
    subprocess.run(command, check=True, cwd=tmp_path)
    assert read_outcome(tmp_path).test["overall"].questions == len(Split(data, "test"))


def test_a_damaged_shard_is_named(tmp_path):
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions" / "train-0.parquet").write_bytes(b"PAR1")
    with pytest.raises(UsageError, match=r"train-0\.parquet: is missing or damaged"):
        Split(tmp_path, "train")
