"""MLflow's entry to figtrace-text, figtrace-image and figtrace-graph."""

from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc import PythonModel

from figtrace.models.serving import baseline_predictor


class Baseline(PythonModel):
    def load_context(self, context: Any) -> None:
        self.answer = baseline_predictor(Path(context.artifacts["baseline"]))

    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        return self.answer(model_input)


set_model(Baseline())
