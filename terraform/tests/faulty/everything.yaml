name: 007
source:
  url: bigquery://${DB_PASSWORD}/mart
target:
  url: mysql://${UNSET}@/shop?sslrootcert=ca.pem
  cloud_sql: {instance: shop, ip: private}
timezone: "+09:00"
triggers:
  schedule: ["30 3 * * *", "30 4 * * *"]
  tables: warehouse.mart_*.orders
  markers: gs://drop-*/_SUCCESS
  topics: rates-ready
tables:
  orders: {from: a.b.c.d}
  rates: {files: gs://staging/rates.csv}
