"""From antennas to the chance of each event in each tile (ESSnet I.3, 3.2)."""
