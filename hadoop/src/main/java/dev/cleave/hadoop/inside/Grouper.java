package dev.cleave.hadoop.inside;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.job.Groups;
import dev.cleave.shield.internal.job.Runs;
import java.io.IOException;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a bounded amount of output by its keys' bytes, so that the shuffle has a record for each
 * run of a key's values, and not for each value. A byte comes before each value, which may be
 * empty.
 */
final class Grouper implements Collector {
  /** Takes what has been gathered, whenever that is much and at the end. */
  interface Spill {
    void accept(Groups groups, String types) throws IOException;
  }

  private final Spill spill;
  private final DataOutputBuffer bytes = new DataOutputBuffer();
  private Runs runs = new Runs();
  private @Nullable Class<?> keyClass;
  private @Nullable Class<?> valueClass;
  private boolean failed;

  Grouper(Spill spill) {
    this.spill = spill;
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    if (!(key instanceof Writable first) || !(value instanceof Writable second)) {
      throw new ShieldException("A key or value for the shuffle is null, or is no Writable.");
    } else if (keyClass == null) {
      keyClass = key.getClass();
      valueClass = value.getClass();
    } else if (keyClass != key.getClass() || valueClass != value.getClass()) {
      throw new ShieldException("The shuffle's keys must all have one class, and its values too.");
    }
    bytes.reset();
    first.write(bytes);
    int keyLength = bytes.getLength();
    bytes.writeByte(0);
    second.write(bytes);
    runs.add(bytes.getData(), keyLength, bytes.getLength());
    if (runs.isFull()) {
      flush();
    }
  }

  void flush() throws IOException {
    // The mapper may have caught the failure of a spill, whose values are gone.
    if (failed) {
      throw new ShieldException("A write of the task has failed before.");
    }
    failed = true;
    Runs full = runs;
    runs = new Runs();
    spill.accept(full.groups(), types());
    failed = false;
  }

  /** The two classes, or nothing if nothing was written. */
  String types() {
    return keyClass == null || valueClass == null
        ? ""
        : keyClass.getName() + " " + valueClass.getName();
  }
}
