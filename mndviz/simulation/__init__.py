"""The simulator: people, their movement and phones, and the events that a network logs of them."""
