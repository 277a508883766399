"""Population density from counters (JRC 2015), and rival estimators."""
