"""Readers of the class files that earlier releases wrote."""
