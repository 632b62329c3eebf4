"""The real libraries that the built-in model learns from."""
