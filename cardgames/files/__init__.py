"""Saving whole files, spreadsheets, and why the system refused a file."""
