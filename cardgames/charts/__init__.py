"""The one way to draw a chart: for the book's figures, for reports, and in the widgets.

It is SVG of our own making, so that a slider starts at once, and a saved notebook gains only a few kilobytes.
"""
