"""From the bytes of a file to its lines or its cells. Nothing here knows about trictrac."""
