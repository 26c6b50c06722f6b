"""Levels, creatures and gear as data: readers, writer and checker."""
