"""Work that goes on without a request: nudges, backlogs, the beat, and the doors' pulse."""
