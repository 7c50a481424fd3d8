target:
  url: postgresql://loader:${DB_PASSWORD}@db.example.com:5432/shop?sslmode=require
tables:
  rates: {files: gs://drop/rates.csv}
