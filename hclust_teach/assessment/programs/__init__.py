"""`hc.check_tree`: the check of a student's own clustering program."""
