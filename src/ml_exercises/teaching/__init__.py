"""Worksheets, the reader's copies, homework and marking."""
