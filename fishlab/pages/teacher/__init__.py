"""The teacher's dashboard: a page, the classes that it looks at, and a module for each busy tab."""
