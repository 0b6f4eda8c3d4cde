"""What a result means and how far to trust it: plain functions of a `Result`, a module for each question."""
