"""Providers' files to checked tables, and a simulated league."""
