"""What runs in the reader's browser, where Python has only NumPy, contourpy and chardet."""
