"""Which devices share an owner (ESSnet I.3, chapter 4)."""
