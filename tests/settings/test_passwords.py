import pytest

from figtrace.settings.passwords import without_passwords


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("postgresql+psycopg2://me:p@s/s@db:5432/mlflow", "postgresql+psycopg2://db:5432/mlflow"),
        ("request to https://me:pw@host/api failed", "request to https://host/api failed"),
        (
            "postgresql://db/runs?password=pw&port=1",
            "postgresql://db/runs?password=[hidden]&port=1",
        ),
        ("sqlite:////home/me@lab/mlflow.db", "sqlite:////home/me@lab/mlflow.db"),
    ],
)
def test_an_address_is_shown_without_its_password(text, shown):
    assert without_passwords(text) == shown
