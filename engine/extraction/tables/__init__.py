"""Tables into lines: the grid, the roles of its columns, and its rows."""
