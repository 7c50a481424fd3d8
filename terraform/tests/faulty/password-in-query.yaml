target: {url: "mysql://loader@db/shop?password=hunter2"}
tables: {rates: {files: gs://drop/rates.csv}}
