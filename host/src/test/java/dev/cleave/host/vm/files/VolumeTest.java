package dev.cleave.host.vm.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests that no honest kernel makes. A guest that was taken over gets only its grants. */
class VolumeTest {
  private static final int LOOKUP = 1;
  private static final int UNLINK = 10;
  private static final int OPEN = 14;
  private static final int OPENDIR = 27;

  @TempDir Path folder;
  private Path share;
  private Volume volume;

  @BeforeEach
  void share() throws IOException {
    share = Files.createDirectories(folder.toRealPath().resolve("share/own")).getParent();
    Files.writeString(share.resolve("kept"), "kept");
    Files.writeString(share.resolve("own/spare"), "");
    Files.createSymbolicLink(share.resolve("up"), folder);
    Files.createSymbolicLink(share.resolve("out"), Files.writeString(folder.resolve("secret"), ""));
    volume = new Volume(share, List.of(share.resolve("own")));
  }

  private long ask(int opcode, long node, byte[] request) throws IOException {
    ByteBuffer reply = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
    volume.answer(opcode, node, ByteBuffer.wrap(request).order(reply.order()), reply);
    return reply.getLong(0);
  }

  private long named(int opcode, long node, String name) throws IOException {
    return ask(opcode, node, (name + '\0').getBytes(UTF_8));
  }

  private long open(int opcode, String name, int flags) throws IOException {
    byte[] request = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putInt(flags).array();
    return ask(opcode, named(LOOKUP, Nodes.ROOT, name), request);
  }

  @Test
  void nothingOutsideTheShareIsReached() throws IOException {
    assertThat(open(OPEN, "kept", 0)).isPositive();
    for (String name : List.of("..", "../secret", "up/secret", "", "/")) {
      assertThatThrownBy(() -> named(LOOKUP, Nodes.ROOT, name)).isInstanceOf(Errno.class);
    }
    long link = named(LOOKUP, Nodes.ROOT, "up");
    assertThatThrownBy(() -> named(LOOKUP, link, "secret")).isInstanceOf(Errno.class);
    assertThatThrownBy(() -> open(OPENDIR, "up", 0)).isInstanceOf(Errno.class);
    assertThatThrownBy(() -> open(OPEN, "out", 0)).isInstanceOf(IOException.class);
  }

  @Test
  void onlyWhatMayBeWrittenChanges() throws IOException {
    for (int flags : new int[] {1, 2, 0x200}) {
      assertThatThrownBy(() -> open(OPEN, "kept", flags)).isInstanceOf(Errno.class);
    }
    assertThatThrownBy(() -> named(UNLINK, Nodes.ROOT, "kept")).isInstanceOf(Errno.class);
    named(UNLINK, named(LOOKUP, Nodes.ROOT, "own"), "spare");
    assertThat(share.resolve("kept")).hasContent("kept");
    assertThat(share.resolve("own")).isEmptyDirectory();
  }
}
