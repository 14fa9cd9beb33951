"""`tournament export` and `import`."""
