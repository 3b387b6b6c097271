"""The catalog as a spreadsheet: file → `table` → `changes` → `importing`."""
