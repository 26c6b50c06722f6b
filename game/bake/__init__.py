"""Rebuilds everything under assets/ from its sources. Each module here that has a `bake()` is one baker."""


class SourceError(Exception):
    """A source cannot be baked. The message names the file and the cause."""
