"""Several themes for a text: finding a codebook, learning from examples, and sentiment."""
