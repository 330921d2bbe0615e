package dev.cleave.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The key store's file, as people type and paste it. */
class HandleStoreTest {
  private static void assertRefused(String file, String message) {
    assertThatIOException()
        .isThrownBy(
            () ->
                new HandleStore().engineLoad(new ByteArrayInputStream(file.getBytes(UTF_8)), null))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s=%s\n",
        "%s: %s\n",
        "%s = \"%s\"\r\n",
        "%s = '%s' \n",
        "\u00a0%s\u00a0=\u00a0%s\u00a0\n",
        "# a = b\n\n%s\u202f= \"%s\"\u00a0\r\n"
      })
  void eachSpellingLeadsToTheChain(String line, @TempDir Path folder) throws IOException {
    Path chain = Files.createFile(folder.resolve("no certificates here"));
    assertRefused(
        line.formatted("cleave-keys", 1)
            + line.formatted("server.key", folder.resolve("key"))
            + line.formatted("server.chain", chain),
        chain + " holds no certificate");
  }

  @Test
  void aMissingLineIsNamed() {
    assertRefused("cleave-keys = 1\nserver.key = /key", "has no line server.chain");
    assertRefused("cleave-keys = 1\nserver.chain = /chain", "has no line server.key");
  }

  @Test
  void aRelativePathIsShown() {
    assertRefused("cleave-keys = 1\nserver.key = ~/key", "absolute path, and it is <~/key>");
  }
}
