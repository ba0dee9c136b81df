"""Trains and exports the two networks."""
