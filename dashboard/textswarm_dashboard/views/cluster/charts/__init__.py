"""The Cluster page's charts."""
