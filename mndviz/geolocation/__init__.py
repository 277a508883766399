"""From events to location probabilities (ESSnet I.3, chapter 3 and appendix A)."""
