# Network play.
