"""The player: a finished scene as markup, and the script that shows it."""
