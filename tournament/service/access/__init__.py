"""Calling a use case: who may, only once, only on what they saw, and briefly under the lock."""
