"""The live site: what runs in the browser, where Python has only NumPy, contourpy and chardet."""
