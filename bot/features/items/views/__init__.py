"""From results to cards and forms."""
