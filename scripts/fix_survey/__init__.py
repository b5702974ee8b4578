"""Measures how many slips `gridfuzz fix` mends, and judges each fix without gridfuzz."""
