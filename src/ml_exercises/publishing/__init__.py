"""A chapter's cells and their roles, and the extensions that make pages and paper of them."""
