target:
  url: mysql://shared@/shop
  cloud_sql:
    instance: sql-project:us-central1:shop
    iam_auth: true
    impersonate: shared@sql-project.iam.gserviceaccount.com
tables:
  rates: {files: gs://drop/rates.csv}
