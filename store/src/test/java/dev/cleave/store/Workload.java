package dev.cleave.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;

/** Random transactions on a table, a blob and a mirror, beside a model of what they must hold. */
final class Workload {
  /** Equal by value, since it is all text. */
  record State(NavigableMap<String, String> table, String blob, List<String> mirror) {
    static final State EMPTY = new State(new TreeMap<>(), "", List.of());

    static State of(Store store) {
      byte[] blob = new byte[(int) store.blob("blob").size()];
      store.blob("blob").read(0, blob, 0, blob.length);
      NavigableMap<String, String> table = new TreeMap<>();
      Workload.table(store).forEach(table::put);
      return new State(table, new String(blob, ISO_8859_1), Workload.mirror(store).get().lines);
    }
  }

  static final class Ledger {
    final List<String> lines = new ArrayList<>();
  }

  private static final class GivenUp extends Exception {}

  private final Random random;
  State acknowledged = State.EMPTY;

  /** What the transaction in progress leads to, from when its body has ended. */
  State attempted = State.EMPTY;

  Workload(long seed) {
    random = new Random(seed);
  }

  private static Table<String, String> table(Store store) {
    return store.table("table", Codec.STRING, Codec.STRING);
  }

  private static Mirror<Ledger> mirror(Store store) {
    return store.mirror("mirror", Ledger.class, Ledger::new);
  }

  void restart(State found) {
    acknowledged = found;
    attempted = found;
  }

  void step(Store store) {
    attempted = acknowledged;
    int kind = random.nextInt(20);
    if (kind == 0) {
      store.rotateKeys();
      return;
    }
    try {
      store.transaction(
          () -> {
            State next = acknowledged;
            for (int left = kind < 12 ? 1 : 1 + random.nextInt(12); left > 0; left--) {
              next = change(store, next);
            }
            if (kind % 7 == 1) {
              throw new GivenUp();
            }
            attempted = next;
          });
      acknowledged = attempted;
    } catch (GivenUp e) {
      assertThat(State.of(store)).isEqualTo(acknowledged);
    }
  }

  private String text(int most) {
    return Base64.getEncoder().encodeToString(Stores.bytes(random, random.nextInt(most)));
  }

  private State change(Store store, State state) {
    NavigableMap<String, String> table = new TreeMap<>(state.table);
    StringBuilder blob = new StringBuilder(state.blob);
    List<String> lines = new ArrayList<>(state.mirror);
    int number = random.nextInt(150);
    String key = number + "k".repeat(number % 5 * 150);
    switch (random.nextInt(16)) {
      case 0, 1 -> assertThat(table(store).remove(key)).isEqualTo(table.remove(key));
      case 2 -> {
        table(store).subMap(key, key.charAt(0) + "z").clear();
        table.subMap(key, key.charAt(0) + "z").clear();
      }
      case 3 -> {
        int at = random.nextInt(40_000);
        String text = "!" + text(20_000);
        store.blob("blob").write(at, text.getBytes(ISO_8859_1), 0, text.length());
        blob.setLength(Math.max(blob.length(), at + text.length()));
        blob.replace(at, at + text.length(), text);
      }
      case 4 -> {
        blob.setLength(random.nextInt(blob.length() + 1));
        store.blob("blob").truncate(blob.length());
      }
      case 5 -> {
        lines.add(random.nextInt(lines.size() + 1), text(3000));
        Mirror<Ledger> mirror = mirror(store);
        mirror.get().lines.clear();
        mirror.get().lines.addAll(lines);
        mirror.save();
      }
      case 6 -> {
        if (random.nextInt(4) == 0) {
          store.drop("mirror");
          lines.clear();
        }
      }
      default -> {
        String value = text(random.nextInt(8) == 0 ? 6000 : 200);
        assertThat(table(store).put(key, value)).isEqualTo(table.put(key, value));
      }
    }
    return new State(table, blob.toString(), lines);
  }
}
