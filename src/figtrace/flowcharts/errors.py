"""What stops the generator."""


class FlowchartError(ValueError):
    """The settings, vocabulary, font or folder will not do. The message says how to put it right."""
