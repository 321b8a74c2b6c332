"""The course as a web site: what builds its pages, and what runs in the reader's browser."""
