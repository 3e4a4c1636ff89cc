"""Proves a step for every size. It is the only part that imports z3."""
