"""The steps as pictures: every mark, where it stands, when it shows and how it moves."""
