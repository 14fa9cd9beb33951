"""Measurements that are too slow, or too bound to the machine, to be tests."""
