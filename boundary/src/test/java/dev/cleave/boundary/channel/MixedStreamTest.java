package dev.cleave.boundary.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MixedStreamTest {
  private final ByteArrayOutputStream pipe = new ByteArrayOutputStream();
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private final OutputStream writer = MixedStream.writer(pipe);

  private InputStream reader(int length) {
    return MixedStream.reader(new ByteArrayInputStream(pipe.toByteArray(), 0, length), text);
  }

  @Test
  void textAndBytesOfAnyValueComeApart() throws IOException {
    byte[] bytes = new byte[10_000];
    new Random(1).nextBytes(bytes);
    pipe.write("é\0\n".getBytes(UTF_8));
    writer.write(0xff);
    pipe.write("between".getBytes(UTF_8));
    writer.write(bytes);
    pipe.write("last".getBytes(UTF_8));

    InputStream reader = reader(pipe.size());
    assertThat(reader.read()).isEqualTo(0xff);
    assertThat(reader.readAllBytes()).isEqualTo(bytes);
    assertThat(text.toString(UTF_8)).isEqualTo("é\0\nbetweenlast");
  }

  @Test
  void aPipeThatEndsWithinAPieceEndsTheStream() throws IOException {
    byte[] bytes = {1, 2, 3};
    writer.write(bytes);
    for (int length = 0; length < pipe.size(); length++) {
      assertThat(reader(length).readAllBytes())
          .isEqualTo(Arrays.copyOf(bytes, Math.max(0, length - 3)));
    }
  }
}
