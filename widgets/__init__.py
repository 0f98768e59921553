"""The pages of the window, and the parts that they share."""
