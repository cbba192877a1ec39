"""Snapshots to the OLED's screens."""
