# Lights and shadows.
