"""Whole camera pictures with exact truth: the demo table and the test fixtures."""
