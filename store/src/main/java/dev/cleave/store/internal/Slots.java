package dev.cleave.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.Crypto;
import dev.cleave.store.StoreException;
import dev.cleave.store.internal.block.Gcm;
import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The file's first two pages, which take the roots in turn.
 *
 * <p>A torn root must give way to the one before, but a damaged one must not, or the host could
 * undo a commit by flipping a bit. So each root holds a random token, which is published in the
 * other page once the root is durable, in a word that no crash can tear. A root is believed only if
 * it knows the words of both pages.
 */
final class Slots {
  private static final String FORMAT = "cleave-store ";
  private static final byte[] MAGIC = (FORMAT + "1\n\0").getBytes(UTF_8);
  private static final int WORD = MAGIC.length;
  private static final int SEALED = WORD + Long.BYTES;
  private static final int PLAIN_BYTES = Medium.PAGE - SEALED - RootKeys.HEAD - Gcm.TAG;

  /** A word is flushed only with a later root, so after a crash it may be three commits old. */
  private static final int TOKENS = 4;

  /** What is left for a root, after its number and the tokens. */
  static final int ROOM = PLAIN_BYTES - (1 + TOKENS) * Long.BYTES;

  /** The latest root, and whether it is under the key for new ones. */
  record Found(Root root, boolean current) {}

  private final Medium medium;
  private final RootKeys keys;
  private long sequence = -1;

  /** The latest first. */
  private long[] tokens = new long[TOKENS];

  Slots(Medium medium, RootKeys keys) {
    this.medium = medium;
    this.keys = keys;
  }

  /** Makes an empty medium a store. */
  void found() throws IOException {
    medium.grow(2L * Medium.PAGE);
    medium.write(0, MAGIC, 0, MAGIC.length);
    medium.write(Medium.PAGE, MAGIC, 0, MAGIC.length);
    for (int i = 0; i < TOKENS; i++) {
      tokens[i] = token();
    }
    Root empty = Root.empty();
    write(empty);
    write(empty);
  }

  private static long token() {
    return ByteBuffer.wrap(Crypto.random(Long.BYTES)).getLong();
  }

  Found recover() throws IOException {
    if (medium.length() < 2L * Medium.PAGE) {
      throw new StoreException(
          StoreException.Reason.DAMAGED,
          "The file "
              + medium.place()
              + " is too short for a store. Restore it from a backup, or remove it to start an"
              + " empty one.");
    }
    byte[][] pages = {page(0), page(1)};
    Found found = null;
    for (int slot = 0; slot < pages.length; slot++) {
      RootKeys.Opened opened = keys.open(slot, ByteBuffer.wrap(pages[slot]).position(SEALED));
      if (opened != null && opened.plain().getLong(0) > sequence) {
        sequence = opened.plain().getLong();
        for (int i = 0; i < TOKENS; i++) {
          tokens[i] = opened.plain().getLong();
        }
        found = new Found(Root.read(opened.plain()), opened.current());
      }
    }
    if (found == null) {
      throw unreadable(
          "does not open. " + keys.explain(ByteBuffer.wrap(pages[0]).position(SEALED)));
    }
    if (!knows(pages[(int) (sequence % 2)], 1) || !knows(pages[(int) ((sequence + 1) % 2)], 0)) {
      throw medium.damage("its last commit was changed or replaced by an older one");
    }
    if (medium.length() < found.root().length()) {
      throw medium.damage("it is cut short");
    }
    // After a kill or a failed flush, this root may be only in the kernel's cache.
    for (int slot = 0; slot < pages.length; slot++) {
      medium.write((long) slot * Medium.PAGE, pages[slot], 0, Medium.PAGE);
    }
    // Its own page may have lost a token, and the one that is there is too old for the next root.
    publish(sequence, tokens[1]);
    medium.flush();
    return found;
  }

  private byte[] page(int slot) throws IOException {
    byte[] page = new byte[Medium.PAGE];
    medium.read((long) slot * Medium.PAGE, page, page.length);
    if (Arrays.equals(page, 0, WORD, MAGIC, 0, WORD)) {
      return page;
    }
    if (slot > 0) {
      throw medium.damage("its second page was changed");
    }
    throw unreadable(
        Arrays.equals(page, 0, FORMAT.length(), MAGIC, 0, FORMAT.length())
            ? "has the format of a later Cleave. Open it with that version."
            : "is no store, or its first bytes were changed. Name another file, or restore it.");
  }

  private StoreException unreadable(String why) {
    return new StoreException(
        StoreException.Reason.UNREADABLE, "The file " + medium.place() + " " + why);
  }

  /** The tokens take the pages in turn too, so that one page's word is no good in the other. */
  private boolean knows(byte[] page, int latest) {
    long word = ByteBuffer.wrap(page).getLong(WORD);
    return word == tokens[latest] || word == tokens[latest + 2];
  }

  /** False once another opener has committed, which a lock does not prevent on every back end. */
  boolean isOurs() throws IOException {
    byte[] start = new byte[SEALED];
    medium.read(sequence % 2 * Medium.PAGE, start, start.length);
    return knows(start, 1);
  }

  /** Returns once the root is durable. After a failure, the next call writes the same page. */
  void write(Root root) throws IOException {
    long[] next = new long[TOKENS];
    next[0] = token();
    System.arraycopy(tokens, 0, next, 1, TOKENS - 1);
    ByteBuffer plain = ByteBuffer.allocate(PLAIN_BYTES).putLong(sequence + 1);
    for (long token : next) {
      plain.putLong(token);
    }
    root.writeTo(plain);
    int slot = (int) ((sequence + 1) % 2);
    byte[] sealed = keys.seal(slot, plain.array());
    // Again, since a flush that failed may have dropped it.
    publish(sequence + 1, tokens[0]);
    medium.write((long) slot * Medium.PAGE + SEALED, sealed, 0, sealed.length);
    medium.flush();
    sequence++;
    tokens = next;
    try {
      publish(sequence + 1, tokens[0]);
    } catch (IOException e) {
      // The commit stands. The next one publishes this token first, or fails.
    }
  }

  /** A token goes into the page of the root after its own, so that a commit dirties only one. */
  private void publish(long root, long token) throws IOException {
    byte[] word = ByteBuffer.allocate(Long.BYTES).putLong(token).array();
    medium.write(root % 2 * Medium.PAGE + WORD, word, 0, word.length);
  }
}
