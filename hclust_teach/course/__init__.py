"""The course as a folder of static pages."""
