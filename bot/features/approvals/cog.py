"""It has no commands: a request is answered on its card."""
