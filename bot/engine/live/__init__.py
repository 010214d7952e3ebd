"""Messages that stay true: live cards, approvals, and whatever a table is waiting for."""
