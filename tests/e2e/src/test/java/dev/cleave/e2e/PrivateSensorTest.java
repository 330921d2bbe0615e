package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.e2e.Command.Running;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@Thorough
@NeedsGuests
class PrivateSensorTest {
  /** Any run of twice as many bytes holds one whole piece. */
  private static final int PIECE_BYTES = 16;

  @Test
  void theApplicationGetsEventsAndCiphertextAndNoSample() throws IOException {
    try (Running script = Command.example("private-sensor", "--hold").merged().start()) {
      List<String> said = new ArrayList<>();
      do {
        said.add(script.readLine());
      } while (!said.getLast().endsWith("waits for Enter."));
      assertThat(said)
          .filteredOn(line -> line.startsWith("Noise"))
          .containsExactly("Noise from second 2 to 3", "Noise from second 6 to 8");

      Path host = Path.of("/proc", said.getLast().split(" ", -1)[1]);
      Path work = host.resolve("cwd").toRealPath();
      List<String> memory = memoryOf(host);
      assertThat(found(work.resolve("recording.enc"), memory))
          .as("the search finds what did cross")
          .isGreaterThan(9000);
      assertThat(found(work.resolve("room.raw"), memory)).as("pieces of the sound").isZero();
      try (Stream<Path> open = Files.list(host.resolve("fd"))) {
        assertThat(open.map(link -> Io.get(() -> Files.readSymbolicLink(link))))
            .doesNotContain(work.resolve("microphone"));
      }
      assertThat(script.finish().succeeded().out()).contains("It is what the microphone heard.");
    }
  }

  /** All that the process can write to, the shared region too. */
  private static List<String> memoryOf(Path process) throws IOException {
    List<String> areas = new ArrayList<>();
    try (RandomAccessFile memory = new RandomAccessFile(process.resolve("mem").toFile(), "r")) {
      for (String line : Files.readAllLines(process.resolve("maps"))) {
        String[] words = line.split("[- ]", -1);
        if (words[2].startsWith("rw")) {
          long start = Long.parseLong(words[0], 16);
          byte[] bytes = new byte[(int) (Long.parseLong(words[1], 16) - start)];
          memory.seek(start);
          memory.readFully(bytes);
          areas.add(new String(bytes, ISO_8859_1));
        }
      }
    }
    return areas;
  }

  /** How many of a file's pieces lie anywhere in memory. */
  private static int found(Path file, List<String> memory) throws IOException {
    String bytes = Files.readString(file, ISO_8859_1);
    Set<String> missing = new HashSet<>();
    for (int at = 0; at + PIECE_BYTES <= bytes.length(); at += PIECE_BYTES) {
      missing.add(bytes.substring(at, at + PIECE_BYTES));
    }
    int all = missing.size();
    for (String area : memory) {
      for (int at = 0; at + PIECE_BYTES <= area.length(); at++) {
        // Most of memory is zeros, which noise and ciphertext are not.
        if ((area.charAt(at) | area.charAt(at + 3) | area.charAt(at + 6) | area.charAt(at + 9))
            != 0) {
          missing.remove(area.substring(at, at + PIECE_BYTES));
        }
      }
    }
    return all - missing.size();
  }
}
