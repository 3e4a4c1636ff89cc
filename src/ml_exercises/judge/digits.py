"""Sixty-digit numbers, for everywhere but the page."""

from mpmath import MPContext

from .numbers import Numbers

CONTEXT = MPContext()  # one of our own, so that a reader's use of mpmath changes no verdict
CONTEXT.dps = 60
DIGITS = Numbers(CONTEXT.mpf, CONTEXT, rounding=1e-56, tolerance=1e-40, step="1e-10", rough=1e-20)
