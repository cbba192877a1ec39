"""The camera as a device: its sources, the newest frame of each, and the frames that a phone sends."""
