"""A module for each chapter, with its theorems, counterexamples and exercise solutions."""
