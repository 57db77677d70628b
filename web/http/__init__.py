"""HTTP plumbing: the table code, event streams, errors and languages."""
