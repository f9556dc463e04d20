"""Making a quantised GGUF from safetensors or from a larger GGUF, a tensor at a time. Runs in a child process."""
