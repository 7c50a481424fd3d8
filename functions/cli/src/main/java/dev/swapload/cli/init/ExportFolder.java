package dev.swapload.cli.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.Compression;
import dev.swapload.format.Formats;
import dev.swapload.source.files.CommitLogs;
import dev.swapload.source.files.FileKinds;
import dev.swapload.source.files.NeighboringFiles;
import dev.swapload.source.files.PublishedFolders;
import dev.swapload.source.files.TableFormats;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Uris;
import dev.swapload.util.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells from the names of a folder's files which tables they are. */
public final class ExportFolder {
  private static final String DATE =
      "(?:19|20)\\d\\d[-/]?(?:0[1-9]|1[0-2])[-/]?[0-3]\\d(?:T?\\d{6})?";

  private static final Pattern FILE =
      Pattern.compile(
          "(?is)(?<stem>(?<name>.*?)(?<date>(?:[-_.]|^)"
              + DATE
              + ")?)"
              + "(?:(?<joint>[-_.]?)(?:(?<=[-_.]|^)\\d+|\\d{6,}))?"
              + "(?:\\.(?:snappy|gz|zstd|lz4|deflate))??(?<format>\\.[^.]+"
              + Compression.SUFFIX
              + "?|)");

  /** Tools give a shard one of these names when its folder names the table. */
  private static final Pattern NAMELESS =
      Pattern.compile(
          "(?s)[\\d_-]*|part|part-.*|shard|data|export|file|\\d+_part.*|\\d{8}_\\d{6}_.*|\\p{XDigit}{8}-\\p{XDigit}{4}-.*");

  /** Such a folder is a partition, or a number as in Aurora's exports. */
  private static final String PART_FOLDER = "[^/]*=[^/]*|\\d{1,5}";

  private static final Pattern PART_FOLDERS =
      Pattern.compile("(?:(?<=/|^)(?:" + PART_FOLDER + ")/)*$");
  private static final Pattern NAMELESS_FOLDERS =
      Pattern.compile("(?:(?<=/)(?:" + PART_FOLDER + "|" + DATE + ")/)*$");
  private static final Pattern UP_TO_A_DATE = Pattern.compile("(?s).*/" + DATE + "/");

  private static final int MOST_NAMED = 3;

  /** The files of one pattern. A date is spelled out, so that each day is a series of its own. */
  private record Series(String table, String pattern, boolean dated) {}

  private final Store store;
  private final String root;

  public ExportFolder(Store store, String folder) {
    this.store = store;
    String absolute =
        Uris.isLocal(folder) ? Path.of(folder).toAbsolutePath().normalize().toString() : folder;
    root = StringUtils.stripEnd(absolute, "/") + "/";
  }

  /**
   * Returns the tables, with paths relative to the job's folder if they are in it. Adds to the
   * warnings.
   */
  public List<JobDraft.Table> tables(Path jobFolder, List<String> warnings) {
    Glob all = Glob.ofData(root + "**");
    List<StoredObject> objects = store.list(all);
    NeighboringFiles around = new NeighboringFiles(store, all);
    TableFormats.requirePlainFiles(around, objects);
    CommitLogs.requireCommitted(around, objects);
    PublishedFolders runs = new PublishedFolders(store);
    Set<String> own = runs.foldersOf(objects);
    if (own.isEmpty()) {
      return byNames(objects, jobFolder, warnings);
    }
    List<JobDraft.Table> tables = new ArrayList<>(byManifests(runs, own, jobFolder));
    List<StoredObject> others =
        FileKinds.ofKnownFormat(
            store,
            objects.stream()
                .filter(file -> own.stream().noneMatch(file.uri()::startsWith))
                .toList());
    if (!others.isEmpty()) {
      tables.addAll(byNames(others, jobFolder, warnings));
    }
    tables.stream()
        .map(table -> new Series(table.name(), table.files().get(0), false))
        .collect(groupingBy(Series::table, TreeMap::new, toList()))
        .forEach(ExportFolder::requireOne);
    return tables;
  }

  /** The pattern has * in place of the run's id, so that the job also finds later exports. */
  private List<JobDraft.Table> byManifests(
      PublishedFolders runs, Set<String> folders, Path jobFolder) {
    List<JobDraft.Table> tables = new ArrayList<>();
    for (String folder : folders) {
      boolean open = PublishedFolders.hasRunId(folder) && !root.startsWith(folder);
      for (PublishedFolders.Table table : runs.tablesOf(folder)) {
        String name = table.entry().name();
        if (root.length() <= folder.length() || Uris.name(root).equals(name)) {
          String pattern = (open ? Uris.parent(folder) + "*/" : folder) + name + "/";
          tables.add(new JobDraft.Table(name, List.of(template(pattern, jobFolder)), List.of()));
        }
      }
    }
    if (tables.isEmpty()) {
      throw PublishedFolders.unpublished(Collections.max(folders));
    }
    return tables.stream().distinct().toList();
  }

  private List<JobDraft.Table> byNames(
      List<StoredObject> objects, Path jobFolder, List<String> warnings) {
    List<String> uris = objects.stream().map(StoredObject::uri).toList();
    List<String> files =
        FileKinds.ofKnownFormat(store, objects).stream().map(StoredObject::uri).toList();
    Set<String> known = Set.copyOf(files);
    List<String> others = uris.stream().filter(uri -> !known.contains(uri)).toList();
    if (files.isEmpty()) {
      throw ErrorCode.NO_FILES.exception(
          "There is no file under %s whose name ends in one of %s.",
          root, String.join(", ", Formats.names()));
    }

    if (!others.isEmpty()) {
      warnings.add(
          "The job leaves out %s with no known extension, such as %s."
              .formatted(Spelling.counted(others.size(), "file"), others.get(0)));
    }
    Map<Series, List<String>> bySeries =
        files.stream().collect(groupingBy(this::seriesOf, LinkedHashMap::new, toList()));
    Map<String, List<Series>> byTable =
        bySeries.keySet().stream().collect(groupingBy(Series::table, TreeMap::new, toList()));
    List<JobDraft.Table> tables = new ArrayList<>();
    byTable.forEach(
        (table, series) -> {
          Series only = requireOne(table, series);
          List<String> patterns = patterns(only, requireNonNull(bySeries.get(only)), uris);
          if (!patterns.equals(List.of(only.pattern()))) {
            warnings.add(
                "Table %s would miss further shards, since %s also matches other files. Give it a folder of its own."
                    .formatted(table, only.pattern()));
          } else if (only.dated()) {
            warnings.add(
                "Table %s has a date in its path. Write {run_date} there to load each day's files."
                    .formatted(table));
          }
          List<String> paths = patterns.stream().map(path -> template(path, jobFolder)).toList();
          tables.add(new JobDraft.Table(table, paths, List.of()));
        });
    return tables;
  }

  private Series seriesOf(String uri) {
    String folder = Uris.parent(uri);
    String file = uri.substring(folder.length());
    Matcher parts = FILE.matcher(file);
    if (!parts.matches()) {
      throw new IllegalStateException("Unexpected name " + uri);
    }
    String name = parts.group("name");
    String joint = parts.group("joint");
    boolean datedName = parts.group("date") != null;
    boolean standsAlone = folder.equals(root) && joint == null && name.matches("\\p{L}+");
    boolean nameless = NAMELESS.matcher(name).matches() && !standsAlone;
    String namedFolder = NAMELESS_FOLDERS.matcher(folder).replaceFirst("");
    // Aurora names a table's folder SCHEMA.TABLE.
    String table = nameless ? namedFolder.replaceFirst("(?s).*[/.]([^/.]+)/$", "$1") : name;
    Matcher datedFolder = UP_TO_A_DATE.matcher(folder);
    int dateEnd = datedFolder.lookingAt() ? datedFolder.end() : 0;
    if (nameless && !datedName) {
      int fixed = Math.max(root.length(), dateEnd);
      String owner =
          folder.substring(0, fixed)
              + PART_FOLDERS.matcher(folder.substring(fixed)).replaceFirst("");
      String star = owner.equals(folder) ? "*" : "**/*";
      return new Series(table, owner + star + parts.group("format"), dateEnd > 0);
    }
    boolean dated = datedName || dateEnd > 0;
    if (joint == null) {
      return new Series(table, uri, dated);
    }
    String ending = file.substring(parts.end("joint")).replaceFirst("^\\d+", "");
    return new Series(table, folder + parts.group("stem") + joint + "*" + ending, dated);
  }

  /** Two exports of one table would load its rows twice. */
  private static Series requireOne(String table, List<Series> series) {
    if (series.size() > 1) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "There are several exports of %s, such as %s. Name a folder that has one of each table.",
          table, series.stream().map(Series::pattern).limit(MOST_NAMED).collect(joining(" and ")));
    }
    return series.get(0);
  }

  /** A star must not reach another table's files, as orders_* would those of orders_items. */
  private static List<String> patterns(Series series, List<String> own, List<String> all) {
    String pattern = series.pattern();
    List<String> byLength =
        own.stream()
            .map(uri -> Math.max(0, uri.length() - pattern.length() + 1))
            .map(length -> pattern.replace("*", "?".repeat(length)))
            .distinct()
            .toList();
    return Stream.of(List.of(pattern), byLength)
        .filter(patterns -> matching(patterns, all).equals(own))
        .findFirst()
        .orElse(own);
  }

  private static List<String> matching(List<String> patterns, List<String> files) {
    List<Glob> globs = patterns.stream().map(Glob::new).toList();
    return files.stream()
        .filter(uri -> globs.stream().anyMatch(glob -> glob.matches(uri)))
        .toList();
  }

  private static String template(String path, Path jobFolder) {
    String base = jobFolder + "/";
    return (path.startsWith(base) ? path.substring(base.length()) : path)
        .replaceAll("[{}]", "$0$0");
  }
}
