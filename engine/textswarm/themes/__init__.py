"""Themes, the codebook that lists them, the coding that gives them to texts, and their names."""
