"""What a visitor has, and the jobs that work on it."""
