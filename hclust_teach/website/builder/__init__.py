"""What `hclust-teach course` runs, to write the site as a folder of static pages."""
