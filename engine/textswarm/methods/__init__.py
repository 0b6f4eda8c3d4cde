"""The clustering methods, and the catalogue that lists them."""
