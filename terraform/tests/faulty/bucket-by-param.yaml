target: {url: "mysql://loader@db/shop"}
defaults: {files: "gs://{param.bucket}/{table}.csv"}
tables: {rates: }
