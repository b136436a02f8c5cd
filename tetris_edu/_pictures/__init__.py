"""Pictures, recorded once and then sent to a live canvas or turned into a still. Private."""
