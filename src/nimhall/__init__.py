"""Play, understand and teach Nim and the Monty Hall problem."""
