"""What annotators draw and write, how it is kept, and how it becomes a checked diagram."""
