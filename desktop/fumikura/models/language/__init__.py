"""Running a language model with llama.cpp, in a child process."""
