"""Health, backups and checks, for whoever runs the archive."""
