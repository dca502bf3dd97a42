"""Papers from arXiv, OpenAlex and IEEE Xplore, and the record of where each came from."""
