"""A user's CSV or XLSX file as rows by field, whatever it lists: `files` → `table`."""
