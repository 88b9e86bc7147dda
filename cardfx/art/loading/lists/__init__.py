"""Reading a list of cards from a CSV, TSV, JSON, XLSX or ODS file."""
