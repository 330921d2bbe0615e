package dev.cleave.boundary.codec;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes that the unsplit program can put in one parameter, result or field. The receiver
 * refuses any other by its tag, before it loads that class or runs any of its code.
 */
public final class Profile {
  private record Hit(Class<?> type, Cell cell) {}

  private final TypeTable table;
  private final Schema.ProfileLine line;
  private final Map<Class<?>, Hit> byClass = new ConcurrentHashMap<>();
  private volatile @Nullable Cell @Nullable [] byType;

  /** Most places see one class. A stale value is harmless. */
  private @Nullable Hit last;

  Profile(TypeTable table, Schema.ProfileLine line) {
    this.table = table;
    this.line = line;
  }

  Profile reverse() {
    return table.profile(line.reverse());
  }

  private @Nullable Cell[] cells() {
    @Nullable Cell[] cells = byType;
    if (cells == null) {
      cells = new Cell[table.types().size()];
      for (String text : line.cells()) {
        String[] numbers = text.split(",", -1);
        Profile[] parts = new Profile[numbers.length - 2];
        for (int i = 0; i < parts.length; i++) {
          parts[i] = table.profile(Integer.parseInt(numbers[i + 2]));
        }
        int index = Integer.parseInt(numbers[0]);
        cells[index] =
            new Cell(this, table.types().get(index), Integer.parseInt(numbers[1]), parts);
      }
      byType = cells;
    }
    return cells;
  }

  @Nullable Cell find(@Nullable WireType type) {
    return type == null ? null : cells()[type.index()];
  }

  Cell toReceive(int index) {
    @Nullable Cell[] cells = cells();
    if (index >= cells.length) {
      throw new Refusal("the message names a type that the build did not list");
    }
    Cell cell = cells[index];
    if (cell == null) {
      throw new Refusal(
          table.types().get(index).name() + " is not among the classes of " + line.name());
    }
    return cell;
  }

  Cell toSend(Class<?> type) {
    Cell cell = match(type);
    if (cell == null) {
      throw new Refusal(
          "an object of "
              + type.getName()
              + " cannot cross as "
              + line.name()
              + ". Pass data, a trusted object or an interface instead. If it is data that only a"
              + " library or reflection puts there, list its class under [profiles] or keep in"
              + " cleave.toml");
    }
    return cell;
  }

  @Nullable Cell match(Class<?> type) {
    Hit hit = last;
    if (hit == null || hit.type() != type) {
      hit = byClass.get(type);
      if (hit == null) {
        Cell cell = search(type);
        if (cell == null) {
          return null;
        }
        hit = new Hit(type, cell);
        byClass.put(type, hit);
      }
      last = hit;
    }
    return hit.cell();
  }

  private @Nullable Cell search(Class<?> type) {
    WireType listed = table.named(type.getName());
    Cell found = find(listed);
    Class<?> parent = type.getSuperclass();
    if (found != null || parent == null) {
      return found;
    }
    if (parent.isEnum()
        || Throwable.class.isAssignableFrom(parent)
        || (listed == null && isHostObject(parent))) {
      return search(parent);
    }
    // A library's own list or map crosses as a plain one. A trusted one never crosses as a copy.
    if (listed == null || !listed.isReference()) {
      found = searchBy(Schema.Match.FAMILY, type);
    }
    return found != null ? found : searchBy(Schema.Match.LIVE, type);
  }

  /** A framework may subclass an untrusted class at run time, to add its advice. */
  private boolean isHostObject(Class<?> type) {
    WireType listed = table.named(type.getName());
    return table.side() == Side.HOST
        && listed != null
        && listed.isReference()
        && !listed.isLive()
        && listed.isOwnedHere();
  }

  private @Nullable Cell searchBy(Schema.Match match, Class<?> type) {
    for (Cell cell : cells()) {
      if (cell != null && cell.type.line.match() == match && cell.type.covers(type)) {
        return cell;
      }
    }
    return null;
  }
}
