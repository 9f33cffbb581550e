"""The archive: records, jobs, replay, statistics and the API."""
