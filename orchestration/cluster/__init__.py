"""Steps on Celery workers. These modules need the extra `cluster`."""
