"""Training of the encoder method. Only this package needs torch."""
