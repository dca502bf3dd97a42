"""SciVSG's metrics and its two result tables, for any reader or answerer that is handed in.

Import from the modules: several of them load SciPy, sacreBLEU or MLflow.
"""
