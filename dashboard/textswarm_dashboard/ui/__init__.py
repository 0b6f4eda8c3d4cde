"""Parts that several pages show, and that know nothing of a visitor."""
