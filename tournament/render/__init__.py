"""Views as HTML and SVG, in any language that has a catalogue."""
