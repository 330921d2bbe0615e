package dev.cleave.shield.internal.format;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.shield.ShieldException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The part of a stage's work that one task did: a range of the input's chunks, or one of a
 * shuffle's partitions. It says nothing of the attempt, so a retry has the same share.
 */
public record Share(long from, long to, long total) implements Comparable<Share> {
  public static final Share ALL = new Share(0, 1, 1);

  public Share {
    if (from < 0 || from >= to || to > total) {
      throw new ShieldException("A task was given a share that is empty or out of range.");
    }
  }

  public static Share read(PacketReader in) throws IOException {
    return new Share(in.number(), in.number(), in.number());
  }

  public Packet writeTo(Packet out) {
    return out.number(from).number(to).number(total);
  }

  /** Fails unless the shares are all of the work, each part once. */
  public static void requireWhole(List<Share> shares, String what) {
    if (shares.isEmpty()) {
      throw new ShieldException(what + " is missing altogether.");
    }
    List<Share> sorted = new ArrayList<>(shares);
    Collections.sort(sorted);
    long total = sorted.get(0).total;
    long done = 0;
    for (Share share : sorted) {
      if (share.total != total) {
        throw new ShieldException(what + " mixes runs that divided the work differently.");
      } else if (share.from < done) {
        throw new ShieldException(
            what + " repeats " + range(share.from, Math.min(done, share.to), total));
      } else if (share.from > done) {
        throw new ShieldException(what + " lacks " + range(done, share.from, total));
      }
      done = share.to;
    }
    if (done < total) {
      throw new ShieldException(what + " lacks " + range(done, total, total));
    }
  }

  private static String range(long from, long to, long total) {
    return (to - from == 1 ? "piece " : "pieces " + (from + 1) + " to ")
        + to
        + " of "
        + total
        + ".";
  }

  @Override
  public int compareTo(Share other) {
    return Long.compare(from, other.from);
  }
}
