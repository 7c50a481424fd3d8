source:
  url: bigquery://${PROJECT}/${DATASET}
target:
  url: ${URL}
  password: ${DB_PASSWORD}
  cloud_sql:
    instance: ${INSTANCE}
    ip: public
staging: gs://${PROJECT}-${NAME}-staging/exports
triggers:
  # test/smoke fires it by hand.
  schedule: "0 0 29 2 *"
  tables: smoke_orders
  quiet: 30s
tables:
  smoke_orders:
    key: id
