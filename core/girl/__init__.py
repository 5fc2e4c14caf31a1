"""What each team plays for, by gradient inverse RL (Rahimian and Toka, 2021)."""
