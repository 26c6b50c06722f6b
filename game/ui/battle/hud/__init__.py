"""The panels round the battlefield, one file each."""
