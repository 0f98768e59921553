"""Pictures of pages into positioned text and ruling lines."""
