"""Times whole commands beside their baselines."""
