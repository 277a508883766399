"""What a scenario consists of: grid, zones, network, events, auxiliary data and truth."""
