package dev.cleave.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Decoder;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.hostile.app.Vertex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Claims about every message, tried on seeded random ones. */
class CodecPropertyTest {
  private static final int[] EDGES = {
    0, 1, 2, -1, -2, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 30
  };

  @Test
  void graphsComeBackEqualAndIsomorphic() throws Exception {
    TypeTable types = Image.types();
    try (RawHost host = RawHost.ofImage()) {
      for (int seed = 0; seed < 500; seed++) {
        Vertex graph = Graphs.random(new Random(seed), 1 + seed % 40);
        Message reply = host.call(Body.call("#echo(").graph(graph));
        assertThat(reply.kind()).as("seed %d", seed).isEqualTo(Message.RETURN);
        Object copy = new Decoder(types.limits()).read(types.profile(Place.GRAPH.profile), reply);
        reply.requireEnd();
        assertThat(Graphs.describe((Vertex) copy))
            .as("seed %d", seed)
            .isEqualTo(Graphs.describe(graph));
      }
    }
  }

  @Test
  void everyTruncationIsRefused() {
    for (byte[] valid : DecoderFuzzer.seeds()) {
      for (int length = 0; length < valid.length; length++) {
        assertThat(DecoderFuzzer.accepts(Arrays.copyOf(valid, length))).isFalse();
      }
      assertThat(DecoderFuzzer.accepts(valid)).isTrue();
    }
  }

  @Test
  void aMutatedMessageGivesASoundValueOrARefusal() {
    Random random = new Random(2);
    for (byte[] valid : DecoderFuzzer.seeds()) {
      for (int i = 0; i < 10_000; i++) {
        DecoderFuzzer.fuzzerTestOneInput(mutate(valid, random));
      }
      assertThat(DecoderFuzzer.accepts(valid)).isTrue();
    }
  }

  @Test
  void aMutatedRegionGivesABoundedMessageOrClosesTheChannel() throws IOException {
    Random random = new Random(3);
    for (byte[] valid : ChannelFuzzer.seeds()) {
      for (int i = 0; i < 1000; i++) {
        byte[] input = valid.clone();
        // The frames' headers are near the start, and the rest is not looked at.
        byte[] start = mutate(Arrays.copyOf(valid, Math.min(valid.length, 64)), random);
        System.arraycopy(start, 0, input, 0, start.length);
        ChannelFuzzer.fuzzerTestOneInput(input);
      }
      assertThat(ChannelFuzzer.deliveries(valid)).isPositive();
    }
  }

  private static byte[] mutate(byte[] valid, Random random) {
    byte[] bytes = valid.clone();
    ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = random.nextInt(3); i >= 0; i--) {
      int at = random.nextInt(bytes.length);
      int word = Math.min(at, bytes.length - Integer.BYTES);
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
        case 1 -> bytes[at] = (byte) random.nextInt(64);
        case 2 -> view.putInt(word, EDGES[random.nextInt(EDGES.length)]);
        default -> view.putInt(word, view.getInt(random.nextInt(bytes.length - 3)));
      }
    }
    return bytes;
  }
}
