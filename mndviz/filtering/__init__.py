"""Paths, indicators, stays and target populations (ESSnet I.3, chapter 5)."""
