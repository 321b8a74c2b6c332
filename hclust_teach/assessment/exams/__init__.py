"""Question banks, for Moodle, Canvas and paper."""
