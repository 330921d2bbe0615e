package dev.cleave.shield;

import static dev.cleave.shield.Keys.KEY;
import static dev.cleave.shield.Keys.decrypt;
import static dev.cleave.shield.Keys.encrypt;
import static dev.cleave.shield.internal.format.Layout.BLOCK_CHUNKS;
import static dev.cleave.shield.internal.format.Layout.HEADER;
import static dev.cleave.shield.internal.format.Layout.PLAIN;
import static dev.cleave.shield.internal.format.Layout.SEALED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptedFilesTest {
  private static byte[] random(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  private static void refused(byte[] file) {
    assertThatThrownBy(() -> decrypt(KEY, file)).isInstanceOf(ShieldException.class);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        0,
        1,
        PLAIN - 1,
        PLAIN,
        PLAIN + 1,
        BLOCK_CHUNKS * PLAIN,
        2 * BLOCK_CHUNKS * PLAIN + 5
      })
  void aFileOfAnySizeComesBack(int size) throws IOException {
    byte[] file = encrypt(KEY, random(size));
    assertThat(file).hasSize(HEADER + size + 16 * (size / PLAIN + 1));
    assertThat(decrypt(KEY, file)).isEqualTo(random(size));
  }

  @Test
  void noByteCanBeChanged() throws IOException {
    byte[] file = encrypt(KEY, random(PLAIN + 100));
    for (int i = 0; i < file.length; i += i < HEADER ? 1 : 37) {
      byte[] changed = file.clone();
      changed[i] ^= 1;
      refused(changed);
    }
  }

  @Test
  void itCannotBeCutOrExtendedEvenAtAChunksEnd() throws IOException {
    byte[] file = encrypt(KEY, random(2 * PLAIN));
    for (int length :
        new int[] {0, 100, HEADER, HEADER + SEALED, HEADER + 2 * SEALED, file.length + 1}) {
      refused(Arrays.copyOf(file, length));
    }
  }

  @Test
  void aChunkOpensOnlyInItsOwnPlaceAndFile() throws IOException {
    byte[] file = encrypt(KEY, new byte[2 * PLAIN]);
    byte[] repeated = file.clone();
    System.arraycopy(file, HEADER, repeated, HEADER + SEALED, SEALED);
    refused(repeated);
    System.arraycopy(encrypt(KEY, new byte[2 * PLAIN]), HEADER, file, HEADER, SEALED);
    refused(file);
  }

  @Test
  void anOldFileOpensAfterTheKeyIsRotated() throws IOException {
    DataKey rotated = Keys.make("rotated", "data", 2);
    assertThat(decrypt(rotated, encrypt(KEY, random(9)))).isEqualTo(random(9));
    assertThatThrownBy(() -> decrypt(KEY, encrypt(rotated, random(9))))
        .hasMessageContaining("needs version 2");
  }

  @Test
  void anotherKeyIsRefused() throws IOException {
    refused(encrypt(Keys.make("stranger", "data", 1), random(9)));
    assertThatThrownBy(() -> decrypt(Keys.make("stranger", "other", 1), encrypt(KEY, random(9))))
        .hasMessage("The data is under the key data, and this is the key other.");
  }

  @Test
  void aResultTakesTheLatestVersionOfItsKey() throws IOException {
    byte[] old = encrypt(Keys.make("older", "data", 1), random(10));
    DataKey rotated = Keys.make("newer", "data", 2);
    assertThat(Keys.headerOf(old).result(rotated, "Step", Share.ALL).keyVersion).isEqualTo(2);
  }

  @Test
  void oneVersionsFileIsNotTakenForAKey() {
    Keys.make("newer", "data", 2);
    assertThatThrownBy(() -> DataKey.read(Path.of("target/newer/data/2")))
        .hasMessageContaining("Name the key's folder");
  }
}
