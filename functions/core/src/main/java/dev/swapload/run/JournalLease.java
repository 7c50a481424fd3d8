package dev.swapload.run;

import dev.swapload.stored.Form;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names the process that works for a job, and says until when it counts as alive. */
record JournalLease(String host, long pid, @Nullable Instant started, Instant until) {
  static final Duration TERM = Duration.ofMinutes(2);

  static final Form<JournalLease> FORM =
      Form.object(
          in ->
              new JournalLease(
                  in.field("host", Form.TEXT, JournalLease::host),
                  in.field("pid", Form.LONG, JournalLease::pid),
                  in.nullable("started", Form.INSTANT, JournalLease::started),
                  in.field("until", Form.INSTANT, JournalLease::until)));

  static JournalLease ofThisProcess() {
    ProcessHandle self = ProcessHandle.current();
    return new JournalLease(
        thisHost(), self.pid(), self.info().startInstant().orElse(null), Instant.now().plus(TERM));
  }

  /**
   * Mistaking a live process for a dead one is safe, since a process that has been taken over
   * cannot write the journal again.
   */
  boolean seemsAlive() {
    return Instant.now().isBefore(until)
        && (!host.equals(thisHost()) || ProcessHandle.of(pid).filter(this::isSame).isPresent());
  }

  /**
   * Compares start times, since a container gives each of its runs the same process id. Two
   * readings of one start time can differ by a second.
   */
  private boolean isSame(ProcessHandle process) {
    return started == null
        || process
            .info()
            .startInstant()
            .map(start -> Duration.between(started, start).abs().toSeconds() <= 1)
            .orElse(false);
  }

  private static String thisHost() {
    try {
      // All of Cloud Run's containers are called localhost, and cannot see each other's processes.
      return InetAddress.getLocalHost().getHostName()
          + System.getenv().getOrDefault("CLOUD_RUN_EXECUTION", "");
    } catch (UnknownHostException e) {
      return UUID.randomUUID().toString();
    }
  }
}
