"""Story time, and progress clocks."""
