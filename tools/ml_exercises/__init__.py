"""What an installed copy needs besides `helpers`: the `ml-exercises` command and the book's Sphinx extensions."""
