"""What the first chapter uses only through another module."""

SCALE = 2
