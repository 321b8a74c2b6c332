"""The data behind `hc.datasets`."""
