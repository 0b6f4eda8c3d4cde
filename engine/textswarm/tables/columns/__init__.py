"""Cells read as numbers, dates or codes, in the same way for filters, segments and exports."""
