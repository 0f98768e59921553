"""Files and folders into the library, through worker processes."""
