# Tiled's maps.
