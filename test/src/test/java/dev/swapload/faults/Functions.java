package dev.swapload.faults;

import dev.swapload.e2e.FunctionProcess;
import dev.swapload.e2e.LocalCloud;
import dev.swapload.testing.google.GoogleStandIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** The deployment that both engines use in turn, with a second finalizer and a relay for pushes. */
final class Functions implements AutoCloseable {
  final LocalCloud cloud = LocalCloud.shared();
  final Relay relay;
  final FunctionProcess secondFinalizer;
  private final Path logs = Files.createTempDirectory("swapload-faults");

  Functions() throws IOException, InterruptedException {
    cloud.revive();
    Map<String, String> environment = new HashMap<>(google().environment());
    environment.put("SWAPLOAD_JOBS", cloud.jobFolder().toString());
    environment.put("SWAPLOAD_TOPIC", GoogleStandIns.TOPIC);
    secondFinalizer =
        new FunctionProcess(
            "finalizer-2", "Finalizer", LocalCloud.CURRENT_INVOKER, environment, logs);
    Runtime.getRuntime().addShutdownHook(new Thread(secondFinalizer::kill));
    relay = new Relay(cloud.loaders().stream().map(FunctionProcess::uri).toList());
    google().subscription().pushTo(relay.uri());
  }

  GoogleStandIns google() {
    return cloud.google();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    cloud.revive();
    relay.close();
    secondFinalizer.kill();
    FileUtils.deleteQuietly(logs.toFile());
  }
}
