"""Ways for people to use the runtime. Private."""
