"""The least-squares pipeline. To read it, start with normal_equation.py.

rows ──▶ GramMatrix ──▶ CholeskyFactor ──▶ Model, Summary
"""
