"""What stops the generator."""

from collections.abc import Sequence

from figtrace.settings import UsageError
from figtrace.store.suites import CheckResult


class FlowchartError(UsageError):
    """The settings, vocabulary, font or folder will not do. The message says what to change."""


class ChecksFailed(RuntimeError):
    """The balanced questions broke a check, so they were not published."""

    def __init__(self, results: Sequence[CheckResult]) -> None:
        super().__init__("\n".join(str(breach) for r in results for breach in r.breaches))
        self.results = results
