"""The engine behind the book. Imports run down this list: commands, teaching, publishing, derivations, prover, judge."""
