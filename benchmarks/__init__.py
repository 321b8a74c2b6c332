"""Each wait, timed beside its peer. Run `make bench`, or `make bench ARGS=engine`."""
