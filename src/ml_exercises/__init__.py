"""The engine behind the book. Imports run one way: commands, teaching, publishing, derivations, prover, judge."""
