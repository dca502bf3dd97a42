"""Every setting, and the one place that finds bundled files."""
