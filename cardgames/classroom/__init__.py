"""A class's store, and what may happen in it. The commands and the file are public; these modules are not."""

__all__: list[str] = []
