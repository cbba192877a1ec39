"""The camera as a device: its sources, and the newest frame of each."""
