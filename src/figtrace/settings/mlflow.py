"""Where MLflow keeps runs and models, and where the two UIs are to be found."""

import os
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from figtrace.settings.section import Section

# `figtrace ui` sets these for the runs that it launches.
MLFLOW_URL, DAGSTER_URL = "FIGTRACE_MLFLOW_URL", "FIGTRACE_DAGSTER_URL"


class MlflowSettings(Section):
    tracking_uri: str | None = Field(
        None, description="Unset: $MLFLOW_TRACKING_URI, or else the cluster's or the home's."
    )
    ui_url: str | None = Field(None, description="Where links to MLflow runs lead.")
    dagster_url: str | None = Field(None, description="Where links to Dagster runs lead.")

    @property
    def chosen_uri(self) -> str | None:
        return self.tracking_uri or os.environ.get("MLFLOW_TRACKING_URI") or None

    @property
    def server(self) -> str | None:
        """The chosen tracking server's address, without any user or password."""
        address = urlsplit(self.chosen_uri or "")
        if address.scheme not in ("http", "https"):
            return None
        return address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()

    @property
    def mlflow_ui(self) -> str:
        chosen = self.ui_url or self.server or os.environ.get(MLFLOW_URL)
        return (chosen or "http://127.0.0.1:3001").rstrip("/")

    @property
    def dagster_ui(self) -> str:
        chosen = self.dagster_url or os.environ.get(DAGSTER_URL)
        return (chosen or "http://127.0.0.1:3000").rstrip("/")

    # Checked on the whole table, because the message about one field would repeat its value.
    @model_validator(mode="after")
    def _holds_no_password(self) -> "MlflowSettings":
        if urlsplit(self.tracking_uri or "").password:
            raise ValueError("tracking_uri may hold no password; set MLFLOW_TRACKING_URI instead")
        return self
