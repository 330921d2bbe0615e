package dev.cleave.shield;

import static dev.cleave.shield.Keys.KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Layout;
import dev.cleave.shield.internal.format.Share;
import dev.cleave.shield.internal.job.Job;
import dev.cleave.shield.internal.job.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinesTest {
  /** The host says that it feeds from one chunk on, and feeds from another. */
  private static Lines split(Job job, byte[] file, long from, long to, long fed)
      throws IOException {
    InputStream in = new ByteArrayInputStream(file);
    in.skipNBytes(Layout.offsetOf(fed));
    List<byte[]> opening =
        new ArrayList<>(List.of(Lines.opening(Keys.headerOf(file).bytes(), from, to)));
    return new Lines(
        job, () -> opening.isEmpty() ? Decrypting.read(in, Layout.SEALED) : opening.remove(0));
  }

  private static List<String> read(Lines lines) throws IOException {
    List<String> all = new ArrayList<>();
    while (lines.next()) {
      all.add(new String(lines.buffer(), lines.start(), lines.length(), UTF_8));
    }
    return all;
  }

  /** Its line ends often fall at or across the ends of chunks. */
  private static String text(Random random) {
    String[] ends = {"\n", "\r", "\r\n", ""};
    StringBuilder text = new StringBuilder();
    for (int lines = random.nextInt(12); lines > 0; lines--) {
      int toTheEnd = Layout.PLAIN - text.length() % Layout.PLAIN;
      int[] lengths = {0, 5, Math.max(0, toTheEnd - random.nextInt(3)), 5 * Layout.PLAIN};
      text.append(Character.toString('a' + lines).repeat(lengths[random.nextInt(4)]));
      text.append(ends[random.nextInt(4)]);
    }
    return text.toString();
  }

  @Test
  void anySplitsGiveEachLineOnce() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      String text = text(random);
      byte[] file = Keys.encrypt(KEY, text.getBytes(UTF_8));
      Job job = Keys.jobOn(file);
      List<String> all = new ArrayList<>();
      List<Share> shares = new ArrayList<>();
      for (long from = 0, to, chunks = Layout.chunksIn(file.length); from < chunks; from = to) {
        to = Math.min(chunks, from + 1 + random.nextInt(3));
        Lines lines = split(job, file, from, to, from);
        all.addAll(read(lines));
        shares.add(lines.share());
      }
      assertThat(all).as("round %d", round).isEqualTo(text.lines().toList());
      Share.requireWhole(shares, "The input");
    }
  }

  @Test
  void aByteOrderMarkIsNoPartOfTheFirstLine() throws IOException {
    byte[] file = Keys.encrypt(KEY, "\ufeffa\nb".getBytes(UTF_8));
    assertThat(read(split(Keys.jobOn(file), file, 0, 1, 0))).containsExactly("a", "b");
  }

  @Test
  void aSplitCannotBeSwappedCutOrTakenFromAnotherFile() throws IOException {
    byte[] plain = "line\n".repeat(3000).getBytes(UTF_8);
    byte[] file = Keys.encrypt(KEY, plain);
    Job job = Keys.jobOn(file);
    assertThatThrownBy(() -> read(split(job, file, 1, 2, 2))).hasMessageContaining("changed");
    byte[] cut = Arrays.copyOf(file, (int) Layout.offsetOf(2));
    assertThatThrownBy(() -> read(split(job, cut, 0, 4, 0))).hasMessageContaining("cut short");
    assertThatThrownBy(() -> split(job, Keys.encrypt(KEY, plain), 0, 1, 0))
        .hasMessageContaining("does not list the file");
    assertThatThrownBy(() -> split(job, file, 0, 5, 0)).hasMessageContaining("outside the file");
  }

  @Test
  void aFunctionThatSwallowsAFailureCannotVouchForItsSplit() throws IOException {
    byte[] file = Keys.encrypt(KEY, "line\n".repeat(3000).getBytes(UTF_8));
    Job job = Keys.jobOn(file);
    file[file.length - 1] ^= 1;
    Lines lines = split(job, file, 0, 4, 0);
    assertThatThrownBy(() -> read(lines)).isInstanceOf(ShieldException.class);
    assertThatThrownBy(lines::requireWhole).isInstanceOf(ShieldException.class);
  }
}
