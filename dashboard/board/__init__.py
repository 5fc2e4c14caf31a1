"""The drawing component, and the server's side of it."""
