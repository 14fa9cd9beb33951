"""The public pages, written out as a site that needs no service."""
