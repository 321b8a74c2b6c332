"""Setting and marking: worksheets, exams, students' answers and students' programs."""
