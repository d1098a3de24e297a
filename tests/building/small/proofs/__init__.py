"""The proofs of the small book."""
