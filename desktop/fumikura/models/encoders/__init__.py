"""Running the embedder and the reranker, each in a child process."""
