"""Models: the catalogue, getting them onto this computer, and running them in child processes."""
