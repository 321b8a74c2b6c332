"""All that leaves as a file or a notebook's output: slides, films, pages and documents."""
