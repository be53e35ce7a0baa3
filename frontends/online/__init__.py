"""Tables on the network. `hosting` has the script and every secret, and `joining` only what it is sent."""
