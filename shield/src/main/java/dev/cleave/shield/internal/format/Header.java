package dev.cleave.shield.internal.format;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import dev.cleave.shield.DataKey;
import dev.cleave.shield.ShieldException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * The start of an encrypted file, in the clear. The file's key is derived from all of it, so
 * nothing here can be believed until a chunk has opened.
 *
 * <pre>
 * "cleave-encrypted 1\n" [kind] [key name] version [salt] [origin] [step] from to total  zeros
 * </pre>
 */
public final class Header {
  /** What the owner encrypted. */
  public static final String DATA = "data";

  /** What the owner allows to be done. Only the owner's command writes this kind. */
  public static final String JOB = "job";

  /** What a shield wrote. */
  public static final String RESULT = "result";

  private static final String NAME = "cleave-encrypted ";
  private static final String LINE = NAME + "1\n";
  private static final int STEP_CHARS = 100;

  public final String kind;
  public final String keyName;
  public final int keyVersion;

  /** For a result, the {@link #id} of its job or its input. */
  public final String origin;

  /** For a result, the end of the name of what made it. */
  public final String step;

  public final Share share;
  private final byte[] bytes;

  public Header(byte[] bytes) {
    this.bytes = bytes.clone();
    PacketReader in = new PacketReader(this.bytes);
    try {
      new PacketReader(this.bytes).header(NAME);
    } catch (IOException e) {
      throw new ShieldException(
          "This is no encrypted file. Make one with cleave encrypt. Lines of records open with"
              + " --records or --field.");
    }
    try {
      in.header(LINE);
    } catch (IOException e) {
      throw new ShieldException("This file is damaged, or needs a later version of Cleave.");
    }
    try {
      kind = in.text();
      keyName = in.text();
      keyVersion = (int) in.number();
      in.bytes();
      origin = HexFormat.of().formatHex(in.bytes());
      step = in.text();
      share = Share.read(in);
    } catch (IOException | ShieldException e) {
      throw damaged();
    }
    if (bytes.length != Layout.HEADER
        || !Identity.isName(keyName)
        || !List.of(DATA, JOB, RESULT).contains(kind)) {
      throw damaged();
    }
  }

  /** For a new file of the owner's. */
  public static Header fresh(String kind, DataKey key) {
    return fresh(kind, key.name(), key.version(), "", "", Share.ALL);
  }

  /** For a new file that is made from this one, or by this job, under its key's latest version. */
  public Header result(DataKey key, String madeBy, Share part) {
    String end = madeBy.substring(Math.max(0, madeBy.length() - STEP_CHARS));
    return fresh(RESULT, keyName, key.version(), id(), end, part);
  }

  private static Header fresh(
      String kind, String keyName, int keyVersion, String origin, String step, Share share) {
    Packet out =
        new Packet()
            .header(LINE)
            .text(kind)
            .text(keyName)
            .number(keyVersion)
            .bytes(Crypto.random(32))
            .bytes(HexFormat.of().parseHex(origin))
            .text(step);
    return new Header(Arrays.copyOf(share.writeTo(out).toBytes(), Layout.HEADER));
  }

  /** Fails unless the file is data in its own right, and no job or part of a result. */
  public void requireAlone() {
    if (kind.equals(JOB)) {
      throw new ShieldException("This file is a job, and holds no data.");
    }
    Share.requireWhole(List.of(share), "This file is part of a result, and");
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** No other file has it, because of the salt. */
  public String id() {
    return HexFormat.of().formatHex(Crypto.sha256(bytes));
  }

  /** A key that belongs to this file. */
  public byte[] derive(DataKey key, String use) {
    key.requireName(keyName);
    return key.derive(keyVersion, use, bytes);
  }

  Gcm cipher(DataKey key) {
    return new Gcm(derive(key, "cleave-encrypted 1"));
  }

  static ShieldException damaged() {
    return new ShieldException(
        "The encrypted file was changed or cut short, or the key is another of the same name.");
  }
}
