package dev.swapload.target.database.planner;

import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.run.RunRequest;
import dev.swapload.target.database.engine.InPlaceTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Finds what keeps a table from being changed in place beside the other tables of its run. */
final class InPlaceObstacles {
  private InPlaceObstacles() {}

  static List<String> of(
      InPlaceTable table, ModeSpec mode, Collection<String> swapped, RunRequest request) {
    List<String> obstacles = new ArrayList<>(table.obstacles());
    for (InPlaceTable.Reference key : table.references()) {
      String other = key.child().equals(table.name()) ? key.parent() : key.child();
      if (swapped.contains(other)) {
        obstacles.add(
            "foreign key %s joins it to %s, which is replaced in the same run (give that table mode: sync)"
                .formatted(key.name(), other));
      } else if (mode.mode() == Mode.WINDOW && key.parent().equals(table.name())) {
        obstacles.add(
            "deleting its window would reach %s through foreign key %s (use mode: merge)"
                .formatted(key.child(), key.name()));
      }
    }
    obstacles.addAll(ofDeleting(table, mode, request));
    return obstacles;
  }

  /**
   * Returns whether the table has inheritance children, and the job loads each as a table of its
   * own.
   */
  static boolean loadsChildren(InPlaceTable table, RunRequest request) {
    return !table.inheritors().isEmpty()
        && request.jobsTableNames().containsAll(table.inheritors());
  }

  /**
   * Refuses a delete that would reach an inheritance child which the job does not load, since
   * nothing says whether the parent's source covers the child's rows.
   */
  private static List<String> ofDeleting(InPlaceTable table, ModeSpec mode, RunRequest request) {
    return (mode.window() == null && !mode.deleteMissing())
            || table.inheritors().isEmpty()
            || loadsChildren(table, request)
        ? List.of()
        : List.of(
            "its delete would reach the rows of %s, which inherits from it (load that too, with mode: sync, or use mode: merge without delete_missing)"
                .formatted(String.join(", ", table.inheritors())));
  }
}
