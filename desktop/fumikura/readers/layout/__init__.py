"""From text that is placed on a page, by a PDF or by OCR, to paragraphs and rows in reading order."""
