"""The mutation test that scripts/mutants runs. It shares no code with gridfuzz."""
