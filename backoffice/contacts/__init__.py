"""Importing the company's customers from a spreadsheet: `columns` → `reading` → `writing`."""
