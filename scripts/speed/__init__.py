"""The benchmark of users' programs. docs/speed.md describes the method."""
