# Readers of sprite sheets and bitmap fonts.
