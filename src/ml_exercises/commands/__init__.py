"""The two commands: ml-exercises and ml-homework."""
