target: {url: "mysql://loader@db/shop", password: "${WAREHOUSE}"}
tables: {rates: {files: gs://drop/rates.csv}}
