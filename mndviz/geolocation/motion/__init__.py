"""The `distance` and `heading` models: a device switches among modes of motion, and any gap is one step."""
