"""Turns a recipe (what is computed) and a style (how it is written) into C."""
