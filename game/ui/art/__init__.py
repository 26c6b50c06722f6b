"""The baked pictures of figures, props and icons, at any size."""
