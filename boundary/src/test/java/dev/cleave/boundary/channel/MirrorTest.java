package dev.cleave.boundary.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MirrorTest {
  private static Channel enclaveReading(byte[] stream) {
    InputStream in = new ByteArrayInputStream(stream);
    return new Channel(
        Side.ENCLAVE, Mirror.over(Side.ENCLAVE, in, OutputStream.nullOutputStream()), 1 << 24);
  }

  @Test
  void messagesOfAnySizeArriveWholeAndInOrderAndNoLaneOpens() throws IOException {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    Channel host =
        new Channel(Side.HOST, Mirror.over(Side.HOST, InputStream.nullInputStream(), stream), 1);
    Random random = new Random(1);
    List<byte[]> sent = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      byte[] bytes = new byte[Message.HEADER_BYTES + random.nextInt(1 << (i % 23))];
      random.nextBytes(bytes);
      sent.add(bytes);
      Message message = new Message();
      System.arraycopy(bytes, 0, message.expect(bytes.length), 0, bytes.length);
      host.send(message);
    }

    Channel enclave = enclaveReading(stream.toByteArray());
    assertThat(enclave.openLane(1)).isNull();
    assertThat(host.claimLane(null)).isNull();
    for (byte[] bytes : sent) {
      Message message = enclave.receive();
      assertThat(Arrays.copyOf(message.array(), message.length())).isEqualTo(bytes);
    }
    assertThatThrownBy(enclave::receive).hasMessage(Channel.PEER_CLOSED);
  }

  @Test
  void anImpossibleCountIsRefused() {
    for (int count : new int[] {-8, 7, Layout.RING_BYTES + 8}) {
      Channel enclave = enclaveReading(ByteBuffer.allocate(64).putInt(count).array());
      assertThatThrownBy(enclave::receive).hasMessageContaining("impossible length");
    }
  }
}
