package dev.swapload.source.files;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.util.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks files against the logs in which Spark's streams and Databricks record their commits. */
public final class CommitLogs {
  private static final String STREAM_LOG = "_spark_metadata";
  private static final String COMMITTED = "_committed_";
  private static final Pattern TRANSACTION = Pattern.compile("-tid-(\\d+)-");

  private final NeighboringFiles neighbors;
  private final Map<String, Set<String>> streamed = new HashMap<>();

  private CommitLogs(NeighboringFiles neighbors) {
    this.neighbors = neighbors;
  }

  public static void requireCommitted(NeighboringFiles neighbors, List<StoredObject> files) {
    CommitLogs logs = new CommitLogs(neighbors);
    files.stream()
        .map(StoredObject::uri)
        .collect(groupingBy(Uris::parent, TreeMap::new, mapping(Uris::name, toList())))
        .forEach(
            (folder, names) -> {
              logs.requireStreamed(folder, names);
              logs.requireTransactions(folder, names);
            });
  }

  /** The log names each file where it was first written, so only the names are compared. */
  private void requireStreamed(String folder, List<String> names) {
    for (String root : Uris.upwards(folder, Uris::isPartition)) {
      if (neighbors.hasFolder(root, STREAM_LOG)) {
        Set<String> committed = streamed.computeIfAbsent(root, this::readStreamLog);
        for (String name : names) {
          if (!committed.contains(name)) {
            throw stray(
                folder + name,
                "Spark's log " + root + STREAM_LOG + " does not list it as committed");
          }
        }
      }
    }
  }

  /** Each batch has a file with a version line, and then a line of JSON for each data file. */
  private Set<String> readStreamLog(String root) {
    Set<String> names = new HashSet<>();
    for (StoredObject batch : neighbors.in(root, STREAM_LOG + "/")) {
      if (Uris.name(batch.uri()).matches("\\d+(\\.compact)?")) {
        for (JsonNode entry : neighbors.textOf(batch).lines().map(CommitLogs::parse).toList()) {
          if (entry.hasNonNull("path") && !entry.path("action").asText().equals("delete")) {
            names.add(Uris.name(entry.path("path").asText()));
          }
        }
      }
    }
    return names;
  }

  /** Each marker lists the files that its transaction added and removed. */
  private void requireTransactions(String folder, List<String> names) {
    Set<String> transactions = new HashSet<>();
    Set<String> added = new TreeSet<>();
    Set<String> removed = new HashSet<>();
    for (StoredObject marker : neighbors.in(folder, COMMITTED)) {
      JsonNode commit =
          marker.uri().endsWith("/") ? MissingNode.getInstance() : parse(neighbors.textOf(marker));
      if (commit.has("added")) {
        transactions.add(Uris.name(marker.uri()).substring(COMMITTED.length()));
      }
      commit.path("added").forEach(name -> added.add(name.asText()));
      commit.path("removed").forEach(name -> removed.add(name.asText()));
    }
    for (String name : names) {
      Matcher transaction = TRANSACTION.matcher(name);
      if (removed.contains(name)) {
        throw stray(folder + name, "a _committed_ marker of Databricks lists it as removed");
      }
      if (transaction.find()
          && transactions.contains(transaction.group(1))
          && !added.contains(name)) {
        throw stray(
            folder + name, "the _committed_ marker of its Databricks transaction does not list it");
      }
    }
    added.removeAll(removed);
    names.forEach(added::remove);
    for (String name : added) {
      if (neighbors.pattern().matches(folder + name)) {
        throw ErrorCode.NO_FILES.exception(
            "%s is missing, and a _committed_ marker of Databricks lists it. Restore the file, or"
                + " delete the marker if the file is gone on purpose.",
            folder + name);
      }
    }
  }

  /** Text that is not JSON commits nothing. */
  private static JsonNode parse(String text) {
    try {
      return Json.MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  private static SwaploadException stray(String uri, String cause) {
    return ErrorCode.NO_FILES.exception(
        "%s is not part of the committed data: %s. If its writer has ended, delete the file.",
        uri, cause);
  }
}
