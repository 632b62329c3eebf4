"""What `check --since` makes of faulty edits and of correct rewrites, on real libraries."""
