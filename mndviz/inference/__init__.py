"""From detected individuals to the target population (ESSnet I.3, chapter 7)."""
