"""A deck as print-and-play sheets or as pictures. Lengths are in millimetres, from the top left corner."""
