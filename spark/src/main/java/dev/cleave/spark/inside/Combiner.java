package dev.cleave.spark.inside;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Share;
import dev.cleave.shield.internal.job.Groups;
import dev.cleave.shield.internal.job.ShuffleWriter;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reduces pairs by key before the shuffle, as Spark does, in a bounded amount of memory. */
final class Combiner implements Sink {
  private static final long MOST_BYTES = 16 << 20;
  private static final int BYTES_OF_AN_ENTRY = 64;

  private final Step reducer;
  private final ShuffleWriter shuffle;
  private final Map<@Nullable Object, Cell> cells = new HashMap<>();
  private long bytes;

  Combiner(Step reducer, ShuffleWriter shuffle) {
    this.reducer = reducer;
    this.shuffle = shuffle;
  }

  @Override
  public void add(@Nullable Object element) throws IOException {
    if (!(element instanceof Tuple2<?, ?> pair)) {
      throw new ShieldException(
          reducer.name + " reduces by key, so the step before it must give Tuple2 pairs.");
    }
    Object key = pair._1();
    Cell cell = cells.get(key);
    if (cell == null) {
      Values.requireKey(key);
      cell = new Cell();
      cell.value = pair._2();
      cells.put(key, cell);
      bytes += BYTES_OF_AN_ENTRY + Values.sizeOf(key);
    } else {
      cell.value = reducer.reduce(cell.value, pair._2());
    }
    long size = Values.sizeOf(cell.value);
    bytes += size - cell.size;
    cell.size = size;
    if (bytes >= MOST_BYTES) {
      spill();
    }
  }

  @Override
  public void finish(Share share) throws IOException {
    spill();
    shuffle.finish(share, "");
  }

  private void spill() throws IOException {
    Iterator<Map.Entry<@Nullable Object, Cell>> all = cells.entrySet().iterator();
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(buffer);
    shuffle.spill(
        new Groups() {
          private @Nullable Cell pending;

          @Override
          public byte @Nullable [] nextKey() throws IOException {
            if (!all.hasNext()) {
              return null;
            }
            Map.Entry<@Nullable Object, Cell> next = all.next();
            pending = next.getValue();
            return encode(next.getKey());
          }

          @Override
          public byte @Nullable [] nextRun() throws IOException {
            Cell cell = pending;
            pending = null;
            return cell == null ? null : encode(cell.value);
          }

          private byte[] encode(@Nullable Object value) throws IOException {
            buffer.reset();
            Values.write(value, out);
            return buffer.toByteArray();
          }
        });
    cells.clear();
    bytes = 0;
  }

  private static final class Cell {
    @Nullable Object value;
    long size;
  }
}
