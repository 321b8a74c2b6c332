"""From a table's columns, in a file or a DataFrame, to labels, classes and features."""
