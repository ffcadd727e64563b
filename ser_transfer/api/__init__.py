"""One orchestration, under both the command line and Python."""
