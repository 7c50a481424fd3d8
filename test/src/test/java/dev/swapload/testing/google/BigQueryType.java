package dev.swapload.testing.google;

/** Column types, under the legacy names that the API answers with. */
public enum BigQueryType {
  INTEGER,
  FLOAT,
  BOOLEAN,
  STRING,
  BYTES,
  NUMERIC,
  BIGNUMERIC,
  DATE,
  TIME,
  DATETIME,
  TIMESTAMP,
  JSON,
  GEOGRAPHY,
  INTERVAL,
  RANGE,
  RECORD
}
