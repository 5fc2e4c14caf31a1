"""Tables made from valued decisions. Nothing here imports torch."""
