"""The widgets' host where there is no Jupyter: on a published page, and in an example that a reader has changed."""
