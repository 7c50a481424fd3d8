package dev.swapload.cli.demo;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A throwaway PostgreSQL that holds yesterday's mart, an ordinary owner and a reader. */
public final class DemoDatabase implements AutoCloseable {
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

  private final EmbeddedPostgres server = EmbeddedPostgres.start();

  public DemoDatabase() throws IOException, SQLException {
    execute(
        "postgres",
        "postgres",
        "CREATE ROLE owner LOGIN",
        "CREATE ROLE reader LOGIN",
        "CREATE DATABASE shop OWNER owner");
    execute("owner", "shop", YESTERDAY);
  }

  public String ownerUrl() {
    return "postgresql://owner@localhost:" + server.getPort() + "/shop";
  }

  public Connection connectAsReader() throws SQLException {
    return server.getDatabase("reader", "shop").getConnection();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private void execute(String user, String database, String... statements) throws SQLException {
    try (Connection connection = server.getDatabase(user, database).getConnection();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
