package dev.cleave.spark.inside;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Input;
import dev.cleave.shield.internal.job.Job;
import dev.cleave.shield.internal.job.Lines;
import dev.cleave.shield.internal.job.ShuffleReader;
import dev.cleave.shield.internal.job.ShuffleWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One stage's functions, end to end, on one split or partition. No element leaves between them. */
public final class Task {
  private final Queue<byte[]> ready = new ArrayDeque<>();
  private final Input input;
  private final Source source;
  private final Iterator<?> elements;
  private final Step last;
  private final Sink sink;
  private boolean ended;

  public Task(Class<?> shield, Job job, int stage, int partitions, Feed feed) throws IOException {
    Steps steps = new Steps(shield, job);
    steps.requirePlanned(stage, partitions != 0);
    int before = steps.endOf(stage - 1);
    int end = steps.endOf(stage);
    if (stage == 0) {
      Lines lines = new Lines(job, feed);
      input = lines;
      source = textOf(lines);
    } else {
      ShuffleReader shuffle = new ShuffleReader(job, before, feed);
      input = shuffle;
      source = reduced(shuffle, steps.get(before));
    }
    Iterator<?> chain = source;
    for (int step = before + 1; step < end; step++) {
      chain = steps.get(step).apply(chain);
    }
    elements = chain;
    last = steps.get(Math.max(0, end - 1));
    sink =
        partitions == 0
            ? new TextSink(job.result(input.share(), ready::add))
            : new Combiner(steps.get(end), new ShuffleWriter(job, end, partitions, ready::add));
  }

  private static Source textOf(Lines lines) {
    return new Source() {
      @Override
      Object read() throws IOException {
        return lines.next()
            ? new String(lines.buffer(), lines.start(), lines.length(), UTF_8)
            : END;
      }
    };
  }

  private static Source reduced(ShuffleReader shuffle, Step reducer) {
    return new Source() {
      @Override
      Object read() throws IOException {
        byte[] key = shuffle.nextKey();
        if (key == null) {
          return END;
        }
        Object value = decode(requireNonNull(shuffle.nextRun()));
        for (byte[] run; (run = shuffle.nextRun()) != null; ) {
          value = reducer.reduce(value, decode(run));
        }
        return new Tuple2<>(decode(key), value);
      }
    };
  }

  private static @Nullable Object decode(byte[] bytes) {
    return Values.read(ByteBuffer.wrap(bytes));
  }

  /** The next block of ciphertext. It is empty at the end. */
  public byte[] next() {
    try {
      while (ready.isEmpty() && !ended) {
        if (elements.hasNext()) {
          sink.add(elements.next());
        } else {
          source.requireSound();
          input.requireWhole();
          sink.finish(input.share());
          ended = true;
        }
      }
    } catch (Throwable thrown) {
      // An element's toString, hashCode and equals are the user's code too.
      throw last.conceal(thrown);
    }
    return ready.isEmpty() ? new byte[0] : ready.remove();
  }
}
