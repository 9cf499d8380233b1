# openapi-python-client knows few media types; these are plain text and bytes to it.
content_type_overrides:
  application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: application/octet-stream
  image/svg+xml: text/plain
  text/csv: application/octet-stream
