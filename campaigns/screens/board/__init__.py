"""The board, which the dashboard and the phones both show."""
