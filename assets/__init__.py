"""Software-defined assets and their checks, one module for each asset group."""
