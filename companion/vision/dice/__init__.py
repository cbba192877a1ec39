"""Frames to throws: finds real dice in a picture and tells when they were thrown."""
