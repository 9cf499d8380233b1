"""The server, and what every route needs: bodies, lanes, problems, logs and metrics."""
