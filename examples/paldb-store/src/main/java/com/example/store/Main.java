package com.example.store;

import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** {@code batched|single FILE KEYS}: writes a store, then looks up as many keys, some absent. */
public final class Main {
  private static final int BATCH = 4096;

  private Main() {}

  public static void main(String[] args) {
    boolean batched = args[0].equals("batched");
    int count = Integer.parseInt(args[2]);
    long start = System.nanoTime();
    write(args[1], count, batched);
    long written = System.nanoTime();
    System.out.println("result: checksum " + read(args[1], count, batched));
    System.err.println("time writing " + (written - start) / 1e9);
    System.err.println("time reading " + (System.nanoTime() - written) / 1e9);
  }

  private static void write(String file, int count, boolean batched) {
    Random random = new Random(1);
    try (Writer writer = new Writer(file)) {
      for (int done = 0; done < count; done += BATCH) {
        String[] keys = keys(IntStream.range(done, Math.min(count, done + BATCH)));
        String[] values =
            random.longs(keys.length).mapToObj(Long::toHexString).toArray(String[]::new);
        if (batched) {
          writer.putAll(keys, values);
        } else {
          for (int i = 0; i < keys.length; i++) {
            writer.put(keys[i], values[i]);
          }
        }
      }
    }
  }

  private static long read(String file, int count, boolean batched) {
    Random random = new Random(2);
    long checksum = 0;
    try (Reader reader = new Reader(file)) {
      for (int done = 0; done < count; done += BATCH) {
        String[] keys = keys(random.ints(Math.min(BATCH, count - done), 0, count + count / 10));
        var values = batched ? reader.getAll(keys) : null;
        for (int i = 0; i < keys.length; i++) {
          String value = values != null ? values[i] : reader.get(keys[i]);
          checksum = 31 * checksum + Objects.hashCode(value);
        }
      }
    }
    return checksum;
  }

  private static String[] keys(IntStream numbers) {
    return numbers.mapToObj(number -> "account-" + number).toArray(String[]::new);
  }
}
