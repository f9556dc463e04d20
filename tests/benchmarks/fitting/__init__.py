"""The parts of fit_ranking.py."""
