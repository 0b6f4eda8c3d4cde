"""Worker processes and their queue. Nothing here imports Streamlit, so that a worker starts quickly."""
