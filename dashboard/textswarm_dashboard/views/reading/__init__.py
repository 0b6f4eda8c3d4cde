"""How a file is read, and which of its cells are the texts: for the Data page and for new files to label."""
