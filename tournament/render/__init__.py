"""Views as HTML and SVG, in English and Persian."""
