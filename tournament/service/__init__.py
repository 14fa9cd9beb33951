"""The use cases: text as typed goes in, typed views come out."""
