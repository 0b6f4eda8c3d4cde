"""The real engine on a corpus small enough to see whole, with its workings laid open."""
