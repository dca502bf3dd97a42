import os

import pytest

from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.tracking import tracking_uri


def test_the_setting_comes_before_the_variable_and_that_before_the_home(tmp_path, monkeypatch):
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    assert tracking_uri(Home.open(tmp_path)) == f"sqlite:///{tmp_path}/mlflow.db"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "sqlite:///variable.db")
    assert tracking_uri(Home.open(tmp_path)) == "sqlite:///variable.db"
    home = Home.open(tmp_path, {"mlflow.tracking_uri": "sqlite:///setting.db"})
    assert tracking_uri(home) == "sqlite:///setting.db"


def test_a_password_stays_out_of_addresses_and_settings(tmp_path, monkeypatch):
    address = "http://me:p%40ss@127.0.0.1:9"
    for name, value in {"URI": address, "USERNAME": "", "PASSWORD": ""}.items():
        monkeypatch.setenv(f"MLFLOW_TRACKING_{name}", value)
    assert tracking_uri(Home.open(tmp_path)) == "http://127.0.0.1:9"
    assert os.environ["MLFLOW_TRACKING_PASSWORD"] == "p@ss"
    with pytest.raises(UsageError, match="may hold no password") as refusal:
        Home.open(tmp_path, {"mlflow.tracking_uri": address})
    assert "p%40ss" not in str(refusal.value)
