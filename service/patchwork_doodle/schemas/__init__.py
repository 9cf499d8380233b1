"""The API's JSON: marshmallow schemas for what comes in, and dumps for what goes out."""
