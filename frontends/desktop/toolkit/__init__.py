"""Drawing and input. A screen paints figures and controls on a canvas; only `renderer` knows OpenGL."""
