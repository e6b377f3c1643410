"""Runtime detection, typing shims, and the validation and conversion of arguments."""
