package dev.cleave.host.sgx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateServiceTest {
  private static PacketReader ask(Path folder, String verb, String name) {
    StateService service = new StateService(folder.resolve("state"), false, List.of());
    return new PacketReader(service.answer(new Packet().text(verb).text(name).text("x").toBytes()));
  }

  @Test
  void aSecretIsKeptReadAndDeleted(@TempDir Path folder) throws IOException {
    assertThat(ask(folder, "replace", "secrets/image-ab/db.key").flag()).isTrue();
    PacketReader read = ask(folder, "read", "secrets/image-ab/db.key");
    assertThat(List.of(read.flag(), read.flag(), read.text())).isEqualTo(List.of(true, true, "x"));
    assertThat(ask(folder, "delete", "secrets/image-ab/db.key").flag()).isTrue();
    assertThat(folder.resolve("state/secrets/image-ab")).isEmptyDirectory();
  }

  @Test
  void noOtherFileIsServed(@TempDir Path folder) throws IOException {
    for (String name : List.of("root.key", "secrets/../root.key", "secrets/a/..", folder + "/x")) {
      assertThat(ask(folder, "replace", name).flag()).as(name).isFalse();
    }
    assertThat(folder).isEmptyDirectory();
  }
}
