"""Multiplies a few photos: their miniatures are cut out, and stood in new units on other tables."""
