"""Other people's bots and observers: finding them, and living with their faults."""
