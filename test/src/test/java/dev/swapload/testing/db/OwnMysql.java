package dev.swapload.testing.db;

import dev.swapload.job.TargetSpec;
import dev.swapload.job.TargetUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

final class OwnMysql implements OwnServer {
  private final MysqlProcess process;
  private final TargetSpec admin;

  OwnMysql(String... tuning) throws IOException, InterruptedException {
    process = MysqlProcess.start(List.of(tuning));
    admin = TargetUrl.parse(process.adminUrl(), null, null);
  }

  @Override
  public TestDatabase newDatabase() {
    return MysqlDatabase.create(admin);
  }

  @Override
  public void stop() {
    process.stop();
  }

  @Override
  public void kill() {
    process.kill();
  }

  @Override
  public void start() throws IOException, InterruptedException {
    process.serve();
  }

  @Override
  public void setReadOnly(boolean readOnly) {
    administer("SET GLOBAL read_only = " + readOnly);
  }

  @Override
  public void serveTls(String authority, String certificate, String privateKey) throws IOException {
    administer(
        "SET GLOBAL ssl_ca = '%s', ssl_cert = '%s', ssl_key = '%s'"
            .formatted(
                Files.writeString(process.folder().resolve("authority.pem"), authority),
                Files.writeString(process.folder().resolve("certificate.pem"), certificate),
                Files.writeString(process.folder().resolve("key.pem"), privateKey)),
        "ALTER INSTANCE RELOAD TLS");
  }

  @Override
  public void refuseTls() {
    administer(
        "SET GLOBAL ssl_cert = 'absent.pem'", "ALTER INSTANCE RELOAD TLS NO ROLLBACK ON ERROR");
  }

  @Override
  public void destroy() {
    process.destroy();
  }

  private void administer(String... sql) {
    TestDatabase.execute(() -> MysqlDatabase.open(admin, admin.user(), null), sql);
  }
}
