"""Reading and writing records. Nothing here judges a play."""
