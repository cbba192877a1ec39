"""The TV view, measured and tried in old browsers."""
