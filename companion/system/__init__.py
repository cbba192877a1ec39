"""The computer around the companion: systemd, power, the hotspot and other programs."""
