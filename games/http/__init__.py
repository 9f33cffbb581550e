"""What any page needs, whatever it is about."""
