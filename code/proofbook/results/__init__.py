"""What `proofs/` is made of: theorems with witnesses, special cases, and numbered results."""
