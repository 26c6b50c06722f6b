"""One file a system. Systems keep no state and are the only writers of components."""
