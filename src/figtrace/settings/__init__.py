"""Every setting, and the one place that finds bundled files."""

from figtrace.settings.bundled import bundled
from figtrace.settings.errors import UsageError
from figtrace.settings.loader import load_settings
from figtrace.settings.settings import Profile, Settings

__all__ = ["Profile", "Settings", "UsageError", "bundled", "load_settings"]
