"""Strategy as Plotly charts for the screen, and as slides."""
