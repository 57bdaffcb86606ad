"""Exercises that are solved by clicks or by code. `docs/teaching.md` describes them."""

from hexnb.lessons.catalog import exercise, exercises
from hexnb.lessons.exercise import Exercise

__all__ = ["Exercise", "exercise", "exercises"]
