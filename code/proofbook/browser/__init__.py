"""The Python that runs in a reader's browser. It needs only sympy and numpy, and runs anywhere."""
