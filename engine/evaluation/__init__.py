"""The chance of winning, from a net that learnt by playing itself. Only this loads numpy."""
