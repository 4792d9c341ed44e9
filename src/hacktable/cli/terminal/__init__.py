"""Solo play in a terminal. It draws views and answers prompts, and holds no rule."""
