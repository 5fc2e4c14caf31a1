"""The match's timeline and the possession around a moment, either of which opens another."""
