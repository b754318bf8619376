"""Tables for one device, run inside its browser. `building/` writes the app that carries them there."""
