"""The distances between points. catalogue.py names them; the other files hold their formulas."""
