"""The methods that the two papers compare themselves with, one to a file."""
