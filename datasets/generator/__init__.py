"""Writes the synthetic part of the training corpus. See README.md in this folder."""
