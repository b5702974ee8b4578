"""Checks right and wrong programs under old and new toolchains."""
