"""What a student does with Python at hand, in whichever host carries the messages."""
