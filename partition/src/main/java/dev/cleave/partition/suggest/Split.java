package dev.cleave.partition.suggest;

import dev.cleave.partition.config.Setting;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A change to what the user trusts. Names are as {@code Class.getName} gives them.
 *
 * @param added the classes to trust as well
 * @param removed the classes to trust no longer
 */
record Split(SortedSet<String> added, SortedSet<String> removed) {
  static final Split AS_GIVEN = new Split(new TreeSet<>(), new TreeSet<>());

  Split trusting(Collection<String> names) {
    SortedSet<String> more = new TreeSet<>(added);
    more.addAll(names);
    SortedSet<String> fewer = new TreeSet<>(removed);
    fewer.removeAll(names);
    return new Split(more, fewer);
  }

  Split without(String name) {
    Split split = new Split(new TreeSet<>(added), new TreeSet<>(removed));
    if (!split.added.remove(name)) {
      split.removed.add(name);
    }
    return split;
  }

  List<Setting> settings() {
    return added.stream().map(name -> new Setting(name, "cleave suggest")).toList();
  }
}
