"""Tables as the bytes of a CSV file or a workbook, and bytes as a file that is never half written."""

from textswarm.writing.disk import check_destination, write_atomically
from textswarm.writing.tables import Written, csv_bytes, workbook_bytes

__all__ = ["Written", "check_destination", "csv_bytes", "workbook_bytes", "write_atomically"]
