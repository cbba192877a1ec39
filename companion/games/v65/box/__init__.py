"""The owner's box: its printed values, and their files."""
