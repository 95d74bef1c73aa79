# Rigid bodies.
