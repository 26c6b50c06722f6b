"""Maps made in Tiled.

The format is read here and not with pytiled-parser, which unpacks layers without bound, follows any path, fails on
optional attributes and gets templates' tile ids wrong. Mending that took more code than reading the format does.
"""
