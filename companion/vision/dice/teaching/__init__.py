"""What the camera learns of one table, and how it is taught."""
