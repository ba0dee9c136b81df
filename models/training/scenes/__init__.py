"""Invents wargame tables and renders them with exact labels."""
