"""The link maker and the teacher's guides."""
