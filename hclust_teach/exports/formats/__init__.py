"""One module for each file ending. To add a format, add its module here.

A module has `write(options, path)`. One that can also hold a worksheet has
`write_document(title, blocks, path)`.
"""
