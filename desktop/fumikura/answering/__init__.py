"""From evidence to an answer: the prompt, the streamed text, its citations and its checks."""
