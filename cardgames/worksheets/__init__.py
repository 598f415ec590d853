"""What a teacher sets, and the sheets that are written from it: notebooks, and pages to print."""
