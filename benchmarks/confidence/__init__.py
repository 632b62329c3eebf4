"""Fits and scores the weights that give each suspect its confidence."""
