"""A deck as print-and-play sheets. Lengths are in millimetres, from the top left corner."""
