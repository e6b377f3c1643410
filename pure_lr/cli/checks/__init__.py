"""The data checks, which look for input that parses but may not be data.

Each raises an `InputError` that names the options with which the user can decide.
"""
