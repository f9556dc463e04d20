"""Word documents, read from their XML: python-docx loses ruby, text boxes and tracked insertions."""
