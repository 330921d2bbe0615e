package dev.cleave.spark.inside;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.shield.internal.format.Encrypting;
import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the lines that {@code saveAsTextFile} would. */
final class TextSink implements Sink {
  private final Encrypting out;

  TextSink(Encrypting out) {
    this.out = out;
  }

  @Override
  public void add(@Nullable Object element) throws IOException {
    out.write(String.valueOf(element).getBytes(UTF_8));
    out.write('\n');
  }

  @Override
  public void finish(Share share) throws IOException {
    out.finish();
  }
}
