name: kept
config-version: 2
profile: kept
models:
  kept:
    +materialized: incremental
    +partitioned_by: [k]
    # A century, so that the stored runs can be rolled back whenever the test runs.
    +meta: {retain_hours: 876000}
