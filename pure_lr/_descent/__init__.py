"""Batch gradient descent. To read it, start with solver.py."""
