"""MLflow's entry to figtrace-reader."""

from typing import Any

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc import PythonModel

from figtrace.models.serving import predict_by_reading


class Reader(PythonModel):
    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        return predict_by_reading(model_input)


set_model(Reader())
