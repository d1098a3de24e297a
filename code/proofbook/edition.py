"""The edition of the book, which is also the version of the package."""

EDITION = "1.0.0"
