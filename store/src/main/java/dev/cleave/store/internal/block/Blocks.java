package dev.cleave.store.internal.block;

import dev.cleave.store.StoreException;
import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Writes encrypted blocks into free pages, and reads them back. Any thread may read. */
public final class Blocks {
  /** The largest block that is handled without allocating. */
  public static final int USUAL = 1 << 16;

  /** What one thread needs to encrypt or decrypt. */
  private static final class Desk {
    final Gcm gcm = new Gcm();
    final byte[] sealed = new byte[USUAL + Gcm.TAG];
    final byte[] padded = new byte[USUAL];

    static byte[] atLeast(byte[] usual, int length) {
      return usual.length >= length ? usual : new byte[length];
    }
  }

  private final Medium medium;
  private final Space space;
  private final Bitmap bitmap;
  private final Queue<Desk> desks = new ConcurrentLinkedQueue<>();
  private volatile DataKeys keys;
  private @Nullable Nonces nonces;

  public Blocks(Medium medium, DataKeys keys, @Nullable Ref bitmapIndex) {
    this.medium = medium;
    this.keys = keys;
    space = new Space(medium);
    bitmap = new Bitmap(space, bitmapIndex);
  }

  public DataKeys keys() {
    return keys;
  }

  public void use(DataKeys next) {
    if (!next.equals(keys)) {
      keys = next;
      nonces = null;
    }
  }

  private Desk desk() {
    Desk spare = desks.poll();
    return spare != null ? spare : new Desk();
  }

  public Ref write(byte[] bytes, int from, int length) {
    bitmap.load(this);
    if (nonces == null || nonces.isSpent()) {
      nonces = keys.nonces();
    }
    int pages = Ref.pagesFor(length);
    int whole = pages * Medium.PAGE;
    long number = nonces.next(whole);
    Desk desk = desk();
    try {
      byte[] sealed = Desk.atLeast(desk.sealed, whole + Gcm.TAG);
      if (whole == length) {
        desk.gcm.seal(nonces.key(), number, bytes, from, whole, sealed);
      } else {
        byte[] padded = Desk.atLeast(desk.padded, whole);
        System.arraycopy(bytes, from, padded, 0, length);
        Arrays.fill(padded, length, whole, (byte) 0);
        desk.gcm.seal(nonces.key(), number, padded, 0, whole, sealed);
      }
      int page = space.take(pages);
      medium.write((long) page * Medium.PAGE, sealed, 0, whole);
      ByteBuffer tag = ByteBuffer.wrap(sealed, whole, Gcm.TAG);
      return new Ref(
          page, length, keys.generation(), nonces.salt(), number, tag.getLong(), tag.getLong());
    } catch (IOException e) {
      throw medium.failure(e);
    } catch (InternalError fault) {
      throw faulted(fault);
    } finally {
      desks.add(desk);
    }
  }

  public byte[] read(Ref block) {
    byte[] plain = new byte[block.length()];
    read(block, plain);
    return plain;
  }

  /** Fills the start of {@code into}. */
  @SuppressWarnings("ThreadPriorityCheck") // It yields for the native call, not for the scheduler.
  public void read(Ref block, byte[] into) {
    int whole = block.pages() * Medium.PAGE;
    Desk desk = desk();
    try {
      byte[] sealed = Desk.atLeast(desk.sealed, whole + Gcm.TAG);
      byte[] plain = whole == block.length() ? into : Desk.atLeast(desk.padded, whole);
      // A copy that a fault cuts off must not pass on what an earlier one left here.
      ByteBuffer.wrap(sealed, whole - Long.BYTES, Long.BYTES + Gcm.TAG)
          .putLong(0)
          .putLong(block.tagHigh())
          .putLong(block.tagLow());
      medium.read((long) block.page() * Medium.PAGE, sealed, whole);
      if (!desk.gcm.open(keys.of(block), block.number(), sealed, 0, whole, plain)) {
        // The JVM reports a fault in a mapping late, but by the end of its next native call.
        Thread.yield();
        throw medium.damage("a page is not what was written there");
      }
      if (whole != block.length()) {
        System.arraycopy(plain, 0, into, 0, block.length());
      }
    } catch (IOException e) {
      throw medium.failure(e);
    } catch (InternalError fault) {
      throw faulted(fault);
    } finally {
      desks.add(desk);
    }
  }

  public StoreException faulted(InternalError fault) {
    return medium.failure(
        new IOException(
            "a page of it is gone, as when the file is cut or its device fails", fault));
  }

  public void release(Ref block) {
    space.release(block);
  }

  /** Whether a checkpoint of so many nodes, and a few more, fits into the file as it is. */
  public boolean hasRoomFor(int nodes) {
    if (nodes <= Space.SPARE_PAGES / 2) {
      return true;
    }
    bitmap.load(this);
    return nodes + Space.SPARE_PAGES / 2 <= space.free();
  }

  /** Whether this transaction holds a block that it wrote. */
  public boolean hasFresh() {
    return space.hasFresh();
  }

  /** Writes which pages are in use, all anew if {@code whole}, as a checkpoint's last blocks. */
  public Ref writeBitmap(boolean whole) throws IOException {
    return bitmap.write(this, whole);
  }

  /** Checks the record of space against the pages that the tree uses. */
  public void verify(BitSet used) {
    if (!bitmap.verified(this).equals(used)) {
      throw medium.damage("its record of free space is wrong");
    }
  }

  public void committed(boolean checkpoint) {
    space.committed(checkpoint);
    if (checkpoint) {
      bitmap.committed();
    }
  }

  public void aborted() {
    space.aborted();
  }
}
