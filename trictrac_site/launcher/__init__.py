"""Running the archive on one machine: the database, a worker, the sweeper and the site."""
