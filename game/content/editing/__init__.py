"""Editing a level as changes to its author's own text. Each edit takes a Draft and gives another."""
