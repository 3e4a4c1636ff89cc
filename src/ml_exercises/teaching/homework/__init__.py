"""Homework: a class list, a key that the teacher keeps, handouts, and marking that executes nothing."""
