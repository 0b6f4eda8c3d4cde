"""The word-community graph: its groups, its layout and its drawing."""
