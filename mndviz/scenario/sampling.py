"""How much is kept of each device. Sums over many devices need less of each than sums over a few."""

FEW_DEVICES = 2000
SAMPLES_OF_MANY = 100


def samples_per_device(devices: int, wanted: int) -> int:
    """Return how many joint samples of its path, twin and weight a device gets."""
    return wanted if devices <= FEW_DEVICES else min(wanted, SAMPLES_OF_MANY)
