"""Files in and out, and the numbers, dates and codes in their columns."""
