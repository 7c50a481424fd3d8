package dev.swapload.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Upload;
import dev.swapload.stored.Form;
import dev.swapload.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * A job's state, as numbered objects that are only ever created. Of two processes that have read
 * the same page, just one can write the next, so a run that has been taken over can do no more.
 */
public abstract class JournalPages<S> implements AutoCloseable {
  private static final int FORMAT = 1;
  private static final int READ_ATTEMPTS = 3;

  private record Page<S>(int format, String writer, @Nullable JournalLease holder, S state) {}

  private final Store store;
  private final String folder;
  private final Form<Page<S>> form;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private @Nullable ScheduledFuture<?> renewal;
  private final String writer = UUID.randomUUID().toString();
  private volatile boolean lost;
  private long number;
  private Page<S> page;

  /** Reads the newest page. The folder ends in a slash. */
  protected JournalPages(Store store, String folder, Form<S> state, S empty) {
    this.store = store;
    this.folder = folder;
    form =
        Form.object(
            in ->
                new Page<>(
                    in.field("format", Form.INT, Page::format),
                    in.field("writer", Form.TEXT, Page::writer),
                    in.nullable("holder", JournalLease.FORM, Page::holder),
                    in.field("state", state, Page::state)));
    page = new Page<>(FORMAT, writer, null, empty);
    readNewest();
  }

  public static boolean exists(Store store, String folder) {
    return !pages(store, folder).isEmpty();
  }

  public synchronized S state() {
    return page.state();
  }

  public synchronized boolean isHeld() {
    return page.holder() != null && page.holder().seemsAlive();
  }

  /** Takes the job over from whoever had it. */
  public synchronized void hold() {
    try {
      write(page.state());
    } catch (SwaploadException e) {
      throw e.code() == ErrorCode.RUN_ENDED
          ? ErrorCode.RUN_IN_PROGRESS.exception(
              "Another run of this job is at work. Wait for it, or abort it.")
          : e;
    }
    long seconds = JournalLease.TERM.toSeconds() / 4;
    renewal = timer.scheduleWithFixedDelay(this::renew, seconds, seconds, TimeUnit.SECONDS);
  }

  /** Throws RUN_ENDED if another process has taken the job over. */
  public synchronized void write(S state) {
    append(new Page<>(FORMAT, writer, JournalLease.ofThisProcess(), state));
  }

  /** Throws RUN_ENDED if an earlier write has shown that another process has the job. */
  public void requireHeld() {
    if (lost) {
      throw takenOver();
    }
  }

  @Override
  public synchronized void close() {
    timer.shutdown();
    if (renewal != null) {
      renewal.cancel(false);
      try {
        append(new Page<>(FORMAT, writer, null, page.state()));
      } catch (SwaploadException e) {
        // Either another process has the job, or the lease runs out by itself.
      }
    }
  }

  private synchronized void renew() {
    try {
      if (!timer.isShutdown()) {
        write(page.state());
      }
    } catch (RuntimeException e) {
      // An exception would end all renewals. The run meets a lasting failure at its own next write.
    }
  }

  private void append(Page<S> next) {
    requireHeld();
    String uri = folder + String.format(Locale.ROOT, "%012d.json", number + 1);
    try (Upload upload = store.create(uri)) {
      upload.write(form.write(next).getBytes(UTF_8));
      upload.commit();
    } catch (Upload.Taken e) {
      Page<S> own = page;
      readNewest();
      boolean mine = page.writer().equals(writer);
      page = own;
      if (!mine) {
        throw takenOver();
      }
      // An earlier write of this process succeeded, and only its reply was lost.
      append(next);
      return;
    }
    // The number may have been free only because its first page was deleted long ago.
    List<StoredObject> pages = pages(store, folder);
    if (!pages.get(pages.size() - 1).uri().equals(uri)) {
      throw takenOver();
    }
    number++;
    page = next;
    pages.subList(0, Math.max(0, pages.size() - 2)).forEach(old -> store.delete(old.uri()));
  }

  /** Tries several times, since a writer may delete a page between its listing and its reading. */
  private void readNewest() {
    Failsafe.with(
            RetryPolicy.builder()
                .handleIf(thrown -> Failure.of(thrown).code() != ErrorCode.LEDGER_TOO_NEW)
                .withMaxAttempts(READ_ATTEMPTS)
                .build())
        .run(this::tryReading);
  }

  private void tryReading() {
    List<StoredObject> pages = pages(store, folder);
    if (pages.isEmpty()) {
      return;
    }
    StoredObject newest = pages.get(pages.size() - 1);
    try (InputStream in = store.open(newest)) {
      JsonNode json = Json.MAPPER.readTree(in);
      if (json.path("format").asInt() > FORMAT) {
        throw ErrorCode.LEDGER_TOO_NEW.exception(
            newest.uri() + " was written by a later release. Upgrade swapload.");
      }
      page = form.fromJson(json);
      number = Long.parseLong(FilenameUtils.getBaseName(newest.uri()));
    } catch (JsonProcessingException e) {
      throw ErrorCode.STORE_ERROR.exception(
          e, "The job's journal file %s is not valid JSON.", newest.uri());
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "Reading %s failed: %s", newest.uri(), e);
    }
  }

  private static List<StoredObject> pages(Store store, String folder) {
    return store.list(new Glob(folder + "????????????.json"));
  }

  private SwaploadException takenOver() {
    lost = true;
    return ErrorCode.RUN_ENDED.exception(
        "Another process has aborted this run, or has superseded it because it seemed to have"
            + " died.");
  }
}
