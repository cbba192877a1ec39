"""Builds the devices and jobs from the settings, supervises them, and knows their health."""
