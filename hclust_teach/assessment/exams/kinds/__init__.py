"""The kinds of question. Each has a file here, which sets its `KIND`."""

# A bank takes them in this order. A new one goes last, or every seed's questions would change.
KINDS = (
    "merge",
    "entry",
    "height",
    "walkthrough",
    "dendrogram",
    "linkage",
    "cut",
    "validity",
)
