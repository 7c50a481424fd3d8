target: {url: "mysql://loader@db/shop"}
tables: {rates: {files: exports/rates.csv}}
