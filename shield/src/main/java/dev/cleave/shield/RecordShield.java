package dev.cleave.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import org.jspecify.annotations.Nullable;

/**
 * Runs a method that takes one {@code byte[]} or {@code String} on {@linkplain RecordCipher
 * encrypted records}. A result that is no {@code byte[]} is encrypted as its text, in UTF-8.
 * Threads take turns on one shield, so give each its own.
 */
@Trusted(singleton = true)
@Shield(parameters = {RecordShield.BYTES, "java.lang.String"})
public final class RecordShield {
  static final String BYTES = "byte[]";

  private final Shielded wrapped;
  private final boolean takesBytes;

  /** For the key of the first record. Otherwise what the object kept could reach another owner. */
  private @Nullable RecordCipher cipher;

  /** Makes one object of the class in {@code Class#method}. */
  public RecordShield(String method) {
    wrapped = Shielded.of(RecordShield.class, method);
    takesBytes = wrapped.parameters().equals(BYTES);
  }

  /** Returns the result under the record's key. */
  public synchronized byte[] apply(byte[] record) {
    RecordCipher known =
        cipher != null
            ? cipher
            : new RecordCipher(DataKey.ofSecret(RecordCipher.keyNameOf(record)));
    byte[] value = known.decrypt(record);
    cipher = known;
    Object argument = takesBytes || value == null ? value : new String(value, UTF_8);
    Object result = wrapped.call(argument);
    return known.encrypt(result == null ? null : bytesOf(result));
  }

  private byte[] bytesOf(Object result) {
    if (result instanceof byte[] bytes) {
      return bytes;
    }
    try {
      String type = result.getClass().getName();
      String text = result instanceof char[] chars ? new String(chars) : result.toString();
      if (!(result instanceof String)
          && text.equals(type + "@" + Integer.toHexString(result.hashCode()))) {
        throw new ShieldException(
            "The method returned a "
                + type
                + ", which has no text. Attach the shield to a small method of your own that"
                + " returns a String.");
      }
      return text.getBytes(UTF_8);
    } catch (Throwable thrown) {
      throw wrapped.conceal(thrown);
    }
  }

  /** The same for many in one call, which must fit the enclave's limit on a message. */
  public synchronized byte[][] applyAll(byte[][] records) {
    byte[][] results = new byte[records.length][];
    for (int i = 0; i < records.length; i++) {
      results[i] = apply(records[i]);
    }
    return results;
  }
}
