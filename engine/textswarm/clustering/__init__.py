"""One theme for each text: from a request to a result."""
