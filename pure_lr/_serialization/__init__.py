"""The JSON formats of Model and RunningFit, and migrations from earlier releases."""
