extends: [recommended-strict]
rules:
  info-license: off # the project has chosen none
  operation-4xx-response: off # the probes take no input
  # By default Redocly closes every subschema, even inside `not`, which JSON Schema does not.
  no-invalid-media-type-examples:
    severity: error
    allowAdditionalProperties: true
