package dev.swapload.cli.demo;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A throwaway PostgreSQL that holds yesterday's mart, an ordinary owner and a reader. */
public final class DemoDatabase {
  public static final String PASSWORD = "demo";

  private static final String YESTERDAY =
      """
      CREATE TABLE orders (id bigint PRIMARY KEY, customer_id bigint NOT NULL, amount numeric(12,2), placed_at timestamptz);
      CREATE INDEX orders_by_customer ON orders (customer_id, placed_at);
      CREATE TABLE customers (id bigint PRIMARY KEY, name text NOT NULL, joined_on date);
      CREATE TABLE rates (currency char(3) PRIMARY KEY, per_dollar numeric(10,4) NOT NULL);
      INSERT INTO orders SELECT n, n % 5000 + 1, 10, now() FROM generate_series(1, 50000) n;
      INSERT INTO customers SELECT n, 'Customer ' || n, current_date FROM generate_series(1, 5000) n;
      INSERT INTO rates VALUES ('EUR', 0.92), ('JPY', 150), ('USD', 1);
      GRANT SELECT ON orders, customers, rates TO reader\
      """;

  private final DemoServer server;

  /** A port of 0 stands for any free one. The database lasts until the process ends. */
  public DemoDatabase(int port) throws IOException, SQLException {
    server = new DemoServer(port);
    server.requirePasswords();
    execute(
        "postgres",
        "postgres",
        "CREATE ROLE owner LOGIN PASSWORD '" + PASSWORD + "'",
        "CREATE ROLE reader LOGIN PASSWORD '" + PASSWORD + "'",
        "CREATE DATABASE shop OWNER owner",
        "SELECT pg_reload_conf()");
    execute("owner", "shop", YESTERDAY);
  }

  /** Returns the owner's URL, without the password. */
  public String url() {
    return "postgresql://owner@localhost:" + server.port() + "/shop";
  }

  public Connection connectAsReader() throws SQLException {
    return server.connect("reader", "shop", PASSWORD);
  }

  private void execute(String user, String database, String... statements) throws SQLException {
    try (Connection connection = server.connect(user, database, PASSWORD);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
