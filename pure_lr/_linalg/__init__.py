"""Linear algebra: the public matrix functions, and arithmetic in unbounded ints."""
