"""Vision-language models behind any OpenAI-compatible endpoint: the client and the protocol.

Import from the modules: the client loads httpx and Pillow, which the local reader never needs.
"""

# Raise it whenever a prompt or the use of a reply changes, so that stored readings are redone.
PROTOCOL = 1
