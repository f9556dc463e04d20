"""Structure that formats share: tables, headings and wrapped lines."""
