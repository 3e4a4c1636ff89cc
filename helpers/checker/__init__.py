"""The derivation checker: write a claim entry by entry, bring it to a normal form, and decide it."""
