"""What every route needs: bodies, lanes, problems, logs and metrics. It knows no server."""
