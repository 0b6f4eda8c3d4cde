"""Measures, repeated runs and significance tests."""
