"""The program of race-companion-tv.service, which shows the broadcast on the Pi's HDMI as any guest could."""
