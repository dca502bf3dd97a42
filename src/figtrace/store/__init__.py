"""The home: files, manifest, checks and DuckDB.

Import from the modules: several of them load pyarrow, DuckDB or Great Expectations.
"""
