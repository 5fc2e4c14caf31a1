"""Tables and boards as pictures: mplsoccer for slides, Plotly for the screen."""
