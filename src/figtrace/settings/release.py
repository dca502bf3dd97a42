"""The table `[release]`."""

from figtrace.settings.section import Section


class ReleaseSettings(Section):
    pass
