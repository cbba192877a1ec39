"""A phone as the dice camera: its pass, the HTTPS that browsers demand for a camera, and its routes."""
