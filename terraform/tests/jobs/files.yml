name: rates
target:
  url: mysql://loader@${DB_HOST}:3306/shop
  password: ${DB_PASSWORD}
  cloud_sql: {instance: "sql-project:us-central1:rates"}
triggers:
  markers:
    - gs://drop/exports/**/_SUCCESS
    - gs://drop/exports/daily/_SUCCESS
    - gs://drop/rates/{run_date}/_DONE
  topics: projects/other-project/topics/rates-ready
defaults:
  files: gs://drop/exports/{table}/$${literal}-*.csv
tables:
  rates:
  fees:
    files: [gs://archive/fees.avro, gs://drop/fees.avro]
