"""The figures and tables that only one of the two theses needs."""
