package dev.cleave.spark.host;

import dev.cleave.shield.RecordShield;
import dev.cleave.shield.internal.format.Layout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** Rows whose last cell has gone through a shield, many in each call. Null stays null. */
public final class RowBatches implements Iterator<Row> {
  private static final int MOST_ROWS = 2048;

  private final RecordShield shield;
  private final Iterator<Row> input;
  private final Queue<Row> ready = new ArrayDeque<>();

  public RowBatches(String method, Iterator<Row> input) {
    shield = new RecordShield(method);
    this.input = input;
  }

  @Override
  public boolean hasNext() {
    return !ready.isEmpty() || input.hasNext();
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    } else if (ready.isEmpty()) {
      fill();
    }
    return ready.remove();
  }

  private void fill() {
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<byte[]> records = new ArrayList<>();
    for (long bytes = 0; rows.size() < MOST_ROWS && bytes < Layout.BLOCK && input.hasNext(); ) {
      Row row = input.next();
      @Nullable Object[] cells = new Object[row.length()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = row.get(i);
      }
      rows.add(cells);
      if (cells[cells.length - 1] instanceof byte[] record) {
        records.add(record);
        bytes += record.length;
      }
    }
    byte[][] results = shield.applyAll(records.toArray(new byte[0][]));
    int used = 0;
    for (@Nullable Object[] cells : rows) {
      if (cells[cells.length - 1] != null) {
        cells[cells.length - 1] = results[used++];
      }
      ready.add(RowFactory.create(cells));
    }
  }
}
