"""Scenario folders of the ESSnet network event simulator, versions 2020 and 1.3."""
