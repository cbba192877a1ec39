"""The `companion` command: main.py reads the arguments, and each command has a file."""
