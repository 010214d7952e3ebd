"""From results to cards."""
