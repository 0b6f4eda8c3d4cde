"""Particle swarms over cluster labels: the tuned default, and the two as published."""
