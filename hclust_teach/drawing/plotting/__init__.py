"""What every matplotlib figure shares. Importing any of these files loads matplotlib."""
