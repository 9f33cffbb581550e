"""Taking files in: store them as sent, then read their games."""
