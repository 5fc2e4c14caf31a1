"""The Streamlit app. Pages read widgets, call `core` and show the result."""
