"""All that knows HTTP. `app` builds the Flask app from `api`, `pages` and `lti`; `server` runs it.

The pages' scripts, styles and templates are in `static` and `templates`.
"""
