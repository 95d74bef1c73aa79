# Collisions.
