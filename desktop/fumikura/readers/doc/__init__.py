"""Word 97-2003 documents, after [MS-DOC]. The libraries that read them lose rows, numbers and revisions."""
