"""Joins the card reader to the table: the index of known pictures, the reading queue, and cards in the tray."""
