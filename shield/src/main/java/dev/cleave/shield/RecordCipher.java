package dev.cleave.shield;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.internal.platform.Crypto;
import dev.cleave.shield.internal.format.Gcm;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts values that stand alone, such as the cells of a column. Nothing ties a record to its
 * place or to the others. For one thread.
 *
 * <pre>
 * 1  length of the key's name  that name  version:4  salt:16  number:8  AES-GCM of the padded value
 * </pre>
 */
public final class RecordCipher {
  private static final byte FORMAT = 1;
  private static final int SALT_BYTES = 16;

  /** Short answers, such as true, false and null, look alike. */
  private static final int PADDED_TO = 32;

  private static final byte VALUE_ENDS = (byte) 0x80;
  private static final byte IS_NULL = 1;
  private static final int MOST_WRITERS = 256;

  private final DataKey key;

  /** By the bytes before the number. */
  private final Map<ByteBuffer, Gcm> readers = new HashMap<>();

  private byte[] prefix = Gcm.NOTHING;
  private @Nullable Gcm writer;
  private long written;

  public RecordCipher(DataKey key) {
    this.key = key;
  }

  /** The name of the key that a record needs. */
  public static String keyNameOf(byte[] record) {
    if (record.length < 2 || record[0] != FORMAT || record[1] < 1 || record.length < body(record)) {
      throw new ShieldException(
          "This is no encrypted record, or needs a later version of Cleave. Make records with"
              + " cleave encrypt --records, and decode their Base64.");
    }
    return new String(record, 2, record[1], US_ASCII);
  }

  private static int body(byte[] record) {
    return 2 + record[1] + Integer.BYTES + SALT_BYTES + Long.BYTES;
  }

  public byte[] encrypt(byte @Nullable [] value) {
    Gcm cipher = writer != null ? writer : beginWriting();
    int length = value == null ? 0 : value.length;
    byte[] padded =
        Arrays.copyOf(value == null ? Gcm.NOTHING : value, (length / PADDED_TO + 1) * PADDED_TO);
    padded[length] = value == null ? IS_NULL : VALUE_ENDS;
    int body = prefix.length + Long.BYTES;
    byte[] record = Arrays.copyOf(prefix, body + padded.length + Gcm.TAG_BYTES);
    long number = written++;
    ByteBuffer.wrap(record).putLong(prefix.length, number);
    cipher.seal(number, 0, Gcm.NOTHING, padded, 0, padded.length, record, body);
    return record;
  }

  private Gcm beginWriting() {
    byte[] name = key.name().getBytes(US_ASCII);
    int version = key.version();
    prefix =
        ByteBuffer.allocate(2 + name.length + Integer.BYTES + SALT_BYTES)
            .put(FORMAT)
            .put((byte) name.length)
            .put(name)
            .putInt(version)
            .put(Crypto.random(SALT_BYTES))
            .array();
    writer = cipher(version, prefix);
    return writer;
  }

  private Gcm cipher(int version, byte[] start) {
    return new Gcm(key.derive(version, "cleave-record 1", start));
  }

  /**
   * Returns the value.
   *
   * @throws ShieldException if the record was changed or is under another key
   */
  public byte @Nullable [] decrypt(byte[] record) {
    String name = keyNameOf(record);
    int body = body(record);
    ByteBuffer fields = ByteBuffer.wrap(record);
    byte[] start = Arrays.copyOf(record, body - Long.BYTES);
    Gcm cipher = readers.get(ByteBuffer.wrap(start));
    if (cipher == null) {
      // Checks the name before a message can quote it.
      key.requireName(DataKey.ofSecret(name).name());
      cipher = cipher(fields.getInt(2 + record[1]), start);
      if (readers.size() == MOST_WRITERS) {
        readers.clear();
      }
      readers.put(ByteBuffer.wrap(start), cipher);
    }
    byte[] padded = new byte[Math.max(0, record.length - body - Gcm.TAG_BYTES)];
    long number = fields.getLong(start.length);
    if (!cipher.open(number, 0, Gcm.NOTHING, record, body, record.length - body, padded, 0)) {
      throw new ShieldException(
          "The encrypted record was changed, or the key is another of the same name.");
    }
    int end = padded.length - 1;
    while (padded[end] == 0) {
      end--;
    }
    return padded[end] == IS_NULL ? null : Arrays.copyOf(padded, end);
  }
}
