"""The rule book: its pages, the scene that shows them, and docs/rules.md, which is made from the same pages."""
