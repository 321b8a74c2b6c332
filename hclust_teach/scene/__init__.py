"""Every mark, its position, its role and the steps in which it shows."""
