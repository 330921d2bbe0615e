package flows.leaks.filechannel;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;

/** The secret reaches a granted file through a buffer and a channel. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Journal().append();
  }
}

@Trusted
final class Journal {
  @Secret private final byte[] entry = Outside.bytes();

  void append() throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            Outside.file("journal"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      channel.write(ByteBuffer.wrap(entry));
    }
  }
}
