"""The one path from a corpus and options to an `Analysis`, and from an analysis to later texts."""
