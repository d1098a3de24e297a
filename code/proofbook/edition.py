"""The edition of the book, which is also the version of the package, and its year."""

EDITION = "1.0.0"
YEAR = 2027
