package dev.swapload.testing.db;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.FileNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Finds the programs that a machine may lack, which test/tools installs where it can. A test that
 * lacks one is skipped, and test/run lists it under the advice that is given here.
 */
public final class Tools {
  private static final String CONDA = "micromamba, mamba or conda";

  private Tools() {}

  /** Does not search PATH, since pg_dump refuses a server that is newer than itself. */
  public static Path pgDump() {
    Path program = Programs.installed("postgresql").resolve("pg_dump");
    assumeTrue(Files.exists(program), "pg_dump 18 is missing. Put it, or " + CONDA + ", on PATH.");
    return program;
  }

  /** Returns the folder of the programs of a PostgreSQL that has PostGIS and pgvector. */
  static Path extendedPostgres() {
    Path programs = Programs.installed("postgresql-extensions");
    assumeTrue(
        Files.isDirectory(programs),
        "PostGIS and pgvector are missing. Put "
            + CONDA
            + " on PATH, or set SWAPLOAD_TEST_POSTGIS_URL.");
    return programs;
  }

  public static Path mysqld() {
    return find(
        "mysqld", "mysql", "MySQL 8.4 is missing. Put its mysqld, or " + CONDA + ", on PATH.");
  }

  /** Does not search PATH, where mysqld may be of any version. */
  static Path mysqld9() {
    Path program = Programs.installed("mysql-9").resolve("mysqld");
    assumeTrue(
        Files.exists(program),
        "MySQL 9 is missing. Put " + CONDA + " on PATH, or set SWAPLOAD_TEST_MYSQL9_URL.");
    return program;
  }

  /** Returns the server's own command-line client, which is psql or mysql. */
  public static Path client(String scheme) {
    String program = scheme.equals("mysql") ? "mysql" : "psql";
    return find(program, scheme, program + " is missing. Put it, or " + CONDA + ", on PATH.");
  }

  public static Path minio() {
    return find("minio", "aws", "MinIO is missing. Put minio, or " + CONDA + ", on PATH.");
  }

  public static Path moto() {
    return find(
        "moto_server", "aws", "moto is missing. Put moto_server, or " + CONDA + ", on PATH.");
  }

  public static Path actionlint() {
    return find(
        "actionlint", "actionlint", "actionlint is missing. Put it, or " + CONDA + ", on PATH.");
  }

  static Path mariadbd() {
    return find(
        "mariadbd",
        "debian",
        "MariaDB is missing. Put mariadbd on PATH, or set SWAPLOAD_TEST_MARIADB_URL.");
  }

  static Path pgBouncer() {
    return find("pgbouncer", "debian", "PgBouncer is missing. Put pgbouncer on PATH.");
  }

  static Path ip() {
    return find("ip", "debian", "The program ip is missing. Install iproute2, which needs Linux.");
  }

  private static Path find(String program, String toolFolder, String advice) {
    try {
      return Programs.find(program, toolFolder);
    } catch (FileNotFoundException missing) {
      return abort(advice);
    }
  }
}
