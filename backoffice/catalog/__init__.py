"""The catalog as a spreadsheet: file → `sheets` → `table` → `changes` → `importing`."""
