"""The benchmark of users' programs. docs/internals/benchmarks.md describes the method."""
