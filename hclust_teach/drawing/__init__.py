"""What every picture is made of: marks, colours, the room that text takes, and a tree's shape."""
