package dev.swapload.run;

import dev.swapload.engine.EditedTable;
import dev.swapload.job.Mode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What keeps a table from being changed in place beside the other tables of its run. */
final class EditObstacles {
  private EditObstacles() {}

  static List<String> of(EditedTable table, Mode mode, Collection<String> swapped) {
    List<String> obstacles = new ArrayList<>(table.obstacles());
    for (EditedTable.Reference key : table.references()) {
      String other = key.child().equals(table.name()) ? key.parent() : key.child();
      if (swapped.contains(other)) {
        obstacles.add(
            "foreign key %s joins it to %s, which is replaced in the same run (give that table mode: merge, with delete_missing)"
                .formatted(key.name(), other));
      } else if (mode == Mode.WINDOW && key.parent().equals(table.name())) {
        obstacles.add(
            "deleting its window would reach %s through foreign key %s (use mode: merge)"
                .formatted(key.child(), key.name()));
      }
    }
    return obstacles;
  }
}
