package dev.cleave.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.store.internal.folder.ProtectedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What version 1 stored still opens. The file in {@code stored-1} was written once and must never
 * be made again: a new version gets a folder of its own. It names the classes here, so those must
 * stay.
 */
class StoredFormatTest {
  enum Tier {
    GOLD
  }

  record Card(String number, Tier tier) {}

  static final class Model {
    long steps;
    Model self;
    Object[] values;
  }

  private static final Path FOLDER = Path.of("/var/lib/acme");

  @SuppressWarnings("JdkObsolete")
  private static Object[] values() {
    return new Object[] {
      null,
      true,
      'é',
      (byte) -1,
      (short) -2,
      -3,
      -4L,
      0.5f,
      -0.25,
      "a😀",
      BigInteger.TEN.pow(40),
      new BigDecimal("1.50"),
      new UUID(1, -2),
      Instant.ofEpochSecond(-5, 6),
      Duration.ofMillis(-7),
      LocalDate.of(2026, 2, 3),
      LocalDateTime.of(2026, 2, 3, 4, 5),
      Optional.of(1),
      new boolean[] {true},
      new char[] {'a'},
      new short[] {1},
      new int[][] {{1}},
      new long[] {2},
      new float[] {3},
      new double[] {4},
      new byte[70_000],
      List.of(1),
      Set.of(1),
      Map.of(1, 2),
      new ArrayList<>(List.of(1)),
      new LinkedList<>(List.of(1)),
      new HashSet<>(List.of(1)),
      new TreeSet<>(List.of(1)),
      new LinkedHashSet<>(List.of(1)),
      new HashMap<>(Map.of(1, 2)),
      new TreeMap<>(Map.of(1, 2)),
      new LinkedHashMap<>(Map.of(1, 2)),
      new ConcurrentHashMap<>(Map.of(1, 2))
    };
  }

  @Test
  void tablesBlobsMirrorsAndProtectedFilesOpenUnderTwoGenerationsOfKeys(@TempDir Path folder)
      throws IOException {
    Path file = Files.copy(Path.of("src/test/stored-1/store"), folder.resolve("store"));
    try (Store store = Store.open(file, StoreKey.of("it protects nothing".getBytes(UTF_8)))) {
      store.verify();
      Table<Long, Double> squares = store.table("squares", Codec.LONG, Codec.DOUBLE);
      assertThat(squares).hasSize(999).containsEntry(-500L, 250_000.0).doesNotContainKey(7L);
      assertThat(store.table("é", Codec.INTEGER, Codec.BYTES).get(-1)).hasSize(5000);
      assertThat(store.table("cards", Codec.STRING, Codec.of(Card.class)))
          .containsExactly(Map.entry("ü", new Card("4111", Tier.GOLD)));
      assertThat(new String(store.blob("blob").openStream().readAllBytes(), UTF_8))
          .isEqualTo("\0".repeat(20_000) + "end");

      Model model = store.mirror("model", Model.class, Model::new).get();
      assertThat(model.steps).isEqualTo(42);
      assertThat(model.self).isSameAs(model);
      assertThat(model.values).isEqualTo(values());

      try (InputStream in =
          Channels.newInputStream(
              new ProtectedFolder(store, FOLDER).newByteChannel(FOLDER.resolve("d/f"), Set.of()))) {
        assertThat(in).hasContent("a file");
      }
    }
  }
}
