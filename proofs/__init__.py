"""One module for each chapter: its theorems, counterexamples and exercise solutions."""
