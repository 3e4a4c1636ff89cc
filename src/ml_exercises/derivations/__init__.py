"""What an author writes with sympy: checked chains, questions and practice problems."""
