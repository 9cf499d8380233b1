"""Everything that is read or written: JSON schemas, class files, gradebooks, links and codes."""
