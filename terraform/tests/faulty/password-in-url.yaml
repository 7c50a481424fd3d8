target: {url: "mysql://loader:hun/ter2@db/shop"}
tables: {rates: {files: gs://drop/rates.csv}}
