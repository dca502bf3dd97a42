"""A home's benchmark as a release that others can load."""

from figtrace.export.benchmark.versions import Release, cut_release

__all__ = ["Release", "cut_release"]
