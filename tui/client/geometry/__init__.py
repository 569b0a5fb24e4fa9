"""Where territories lie, for any face that draws a map."""
