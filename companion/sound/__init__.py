"""Sentences and effects as sound."""
