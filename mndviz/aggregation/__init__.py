"""From devices to detected individuals and their flows (ESSnet I.3, chapter 6)."""
