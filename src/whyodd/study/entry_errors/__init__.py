"""Known errors planted in real health tables, and how many of them each method finds."""
