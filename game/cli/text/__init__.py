"""The text mode: lines in, sentences or JSON out."""
