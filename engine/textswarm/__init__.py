"""Find the themes in a pile of short texts."""
