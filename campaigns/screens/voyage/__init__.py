"""The “Whole voyage” page: one jump, hour by hour."""
