source: {url: "bigquery://warehouse/mart"}
target: {url: "mysql://loader@db/shop"}
staging: gs://staging-2/mart
tables: {orders: }
