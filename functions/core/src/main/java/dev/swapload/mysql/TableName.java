package dev.swapload.mysql;

/** A table and its database. */
record TableName(String schema, String name) {
  TableName in(String otherSchema) {
    return new TableName(otherSchema, name);
  }

  String quoted() {
    return MysqlDialect.INSTANCE.quote(schema, name);
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
