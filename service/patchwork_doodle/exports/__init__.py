"""What a teacher downloads: gradebooks, and the blank workbook."""
