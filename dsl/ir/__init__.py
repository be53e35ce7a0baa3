"""The step-machine IR: what the compiler hands to the runtime."""
