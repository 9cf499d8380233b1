"""All that is made for a person: pictures, the report, gradebooks and the blank workbook."""
