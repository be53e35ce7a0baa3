"""Cards, chips, faces and sounds, all made when they are first needed."""
