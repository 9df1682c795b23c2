"""Classes as files that can be taken to another computer, and restored there."""
