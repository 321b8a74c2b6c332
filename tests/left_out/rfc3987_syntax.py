"""`make test` puts this folder first on PYTHONPATH, which hides the real package of this name.

jsonschema imports that package if it can, to check a format that no notebook uses. It builds
its parsers on import, which adds over a second to every process that imports nbformat.
"""

raise ImportError("rfc3987_syntax is left out of the tests.")
