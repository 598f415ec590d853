"""Marking: find the handed-in files, build a fresh notebook from each, and run it in a kernel of nbval's."""
