package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private final SimulatedDisk disk = Stores.empty();
  private final Store store = Stores.open(disk);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void itAndItsViewsAnswerAsATreeMapDoes(int seed) {
    Random random = new Random(seed);
    NavigableMap<Integer, String> model = new TreeMap<>();
    Table<Integer, String> table = store.table("t", Codec.INTEGER, Codec.STRING);
    for (String neighbour : List.of("a", "b", "c", "d")) {
      store.table(neighbour, Codec.INTEGER, Codec.STRING).put(0, neighbour);
    }
    for (int round = 0; round < 40; round++) {
      store.transaction(
          () -> {
            for (int step = 0; step < 200; step++) {
              int key = random.nextInt(2000) - 1000;
              UnaryOperator<NavigableMap<Integer, String>> view = view(random, key);
              Function<NavigableMap<Integer, String>, Object> action =
                  action(random, key + random.nextInt(9) - 4);
              assertThat(outcome(action, view.apply(table)))
                  .isEqualTo(outcome(action, view.apply(model)));
            }
          });
      store.verify();
    }
    assertThat(Stores.open(disk).table("t", Codec.INTEGER, Codec.STRING))
        .containsExactlyEntriesOf(model)
        .hasSizeGreaterThan(200);
  }

  private static Object outcome(
      Function<NavigableMap<Integer, String>, Object> action, NavigableMap<Integer, String> map) {
    try {
      return action.apply(map);
    } catch (IllegalArgumentException | NoSuchElementException e) {
      return e.getClass();
    }
  }

  private static UnaryOperator<NavigableMap<Integer, String>> view(Random random, int key) {
    boolean low = random.nextBoolean();
    boolean high = random.nextBoolean();
    int width = random.nextInt(6);
    return switch (random.nextInt(8)) {
      case 0 -> map -> map.subMap(key - width, low, key + width, high);
      case 1 -> map -> map.descendingMap().subMap(key + width, low, key - width, high);
      case 2 -> map -> map.headMap(key, low).descendingMap();
      case 3 -> map -> map.tailMap(key, low);
      default -> map -> map;
    };
  }

  private static Function<NavigableMap<Integer, String>, Object> action(Random random, int key) {
    String value = "v".repeat(random.nextInt(30) == 0 ? random.nextInt(5000) : random.nextInt(300));
    return switch (random.nextInt(24)) {
      case 0 -> map -> map.remove(key);
      case 1 ->
          map ->
              Arrays.asList(
                  map.floorEntry(key),
                  map.ceilingEntry(key),
                  map.lowerEntry(key),
                  map.higherEntry(key));
      case 2 ->
          map ->
              Arrays.asList(
                  map.floorKey(key), map.ceilingKey(key), map.lowerKey(key), map.higherKey(key));
      case 3 -> map -> List.of(map.firstKey(), map.lastKey(), map.size());
      case 4 -> map -> Arrays.asList(map.pollFirstEntry(), map.navigableKeySet().pollLast());
      case 5 -> map -> map.entrySet().stream().limit(20).toList();
      case 6 -> map -> map.descendingKeySet().stream().limit(20).toList();
      case 7 -> map -> map.keySet().removeIf(other -> other == key);
      case 8 -> map -> Arrays.asList(map.get(key), map.containsKey(key), map.isEmpty());
      case 9 ->
          map -> map.merge(key, value, (one, other) -> one.length() > 150 ? null : one + other);
      case 10 -> map -> map.putIfAbsent(key, value);
      case 11 -> map -> map.replace(key, value);
      default -> map -> map.put(key, value);
    };
  }

  @Test
  void keysSortInTheirNaturalOrderAndComeBackWhole() {
    sorts(Codec.STRING, "", "\0", "a", "ab", "é", "\u07ff", "\u0800", "\ud83d", "😀", "\uffff");
    sorts(Codec.LONG, Long.MIN_VALUE, -1L, 0L, 255L, 256L, Long.MAX_VALUE);
    sorts(Codec.DOUBLE, Double.NEGATIVE_INFINITY, -2.5, -1.0, -0.0, 0.0, 1e-300, 3.0, Double.NaN);
  }

  @SafeVarargs
  private <T> void sorts(Codec<T> codec, T... keys) {
    Table<T, T> table = store.table(codec.name(), codec, codec);
    List<T> ordered = new ArrayList<>();
    for (T key : keys) {
      table.put(key, key);
      ordered.add(key);
    }
    assertThat(new ArrayList<>(table.keySet())).isEqualTo(ordered).isSorted();
    assertThat(new ArrayList<>(table.values())).isEqualTo(ordered);
  }

  @Test
  void aNameKeepsItsKindAndCodecs() {
    store.table("t", Codec.STRING, Codec.LONG).put("a", 1L);
    assertThatThrownBy(() -> store.table("t", Codec.STRING, Codec.DOUBLE))
        .hasMessageContaining("other codecs");
    assertThatThrownBy(() -> store.blob("t")).isInstanceOf(IllegalArgumentException.class);
    assertThat(store.names()).containsExactly("t");
    assertThat(store.drop("t")).isTrue();
    assertThat(store.drop("t")).isFalse();
    assertThat(store.blob("t").size()).isZero();
  }

  @Test
  void aKeyOverTheLimitIsRefusedWithoutQuotingIt() {
    Table<String, Long> table = store.table("t", Codec.STRING, Codec.LONG);
    table.put("x".repeat(1000), 1L);
    assertThatThrownBy(() -> table.put("x".repeat(1001), 1L))
        .hasMessageContaining("1,000 bytes")
        .hasMessageNotContaining("xxx");
  }

  @Test
  void spaceIsUsedAgain() {
    Table<Integer, byte[]> table = store.table("t", Codec.INTEGER, Codec.BYTES);
    Random random = new Random(1);
    for (int step = 0; step < 3000; step++) {
      table.put(random.nextInt(50), new byte[random.nextInt(20_000)]);
    }
    assertThat(disk.written).isGreaterThan(30_000_000);
    assertThat(disk.length()).isLessThan(1_500_000);
  }

  @Test
  void openingReadsTheSamePagesOfAStoreTenTimesAsLarge() {
    Table<Integer, byte[]> table = store.table("t", Codec.INTEGER, Codec.BYTES);
    List<Integer> pages = new ArrayList<>();
    for (int size : List.of(10_000, 100_000)) {
      store.transaction(
          () -> IntStream.range(0, size).forEach(key -> table.put(key, new byte[100])));
      SimulatedDisk copy = new SimulatedDisk(disk.contents());
      assertThat(Stores.open(copy).table("t", Codec.INTEGER, Codec.BYTES).size()).isEqualTo(size);
      pages.add(copy.pagesRead.cardinality());
    }
    store.verify();
    assertThat(pages.get(1)).isLessThanOrEqualTo(pages.get(0) + 2);
  }
}
