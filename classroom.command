#!/bin/sh
# A double click on a Mac sets the service up, starts it and opens the teacher's page.
exec python3 "$(dirname "$0")/run.py" classroom "$@"
