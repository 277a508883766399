"""The `track` model: positions and velocities that are continuous in space and time."""
