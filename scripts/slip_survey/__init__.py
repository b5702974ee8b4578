"""The survey that scripts/slips runs. It shares no code with gridfuzz."""
