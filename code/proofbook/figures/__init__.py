"""The book's figures: one matplotlib style, causal diagrams, and explorers."""
