"""Tells from a stream of frames when dice have been thrown."""
