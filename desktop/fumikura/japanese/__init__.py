"""Japanese text: normalising, sentences, search terms, numerals and eras. Depends on nothing else of ours."""
