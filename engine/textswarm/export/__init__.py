"""What is handed over: the workbook, the report, and the lines that repeat a run."""
