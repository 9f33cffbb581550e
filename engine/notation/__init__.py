"""The canonical form of a record: its grammar, its writer, and the types that they share."""
