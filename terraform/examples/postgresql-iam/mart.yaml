source:
  url: bigquery://${PROJECT}/mart
target:
  url: postgresql://swapload-db@${PROJECT}.iam@/shop
  cloud_sql:
    instance: ${PROJECT}:${REGION}:${INSTANCE}
    iam_auth: true
    ip: private
staging: gs://${PROJECT}-swapload-staging
workflow: projects/${PROJECT}/locations/${REGION}/workflows/swapload
timezone: Asia/Tokyo
triggers:
  schedule: "30 3 * * *"
tables:
  orders:
  customers:
    from: dim_customers
