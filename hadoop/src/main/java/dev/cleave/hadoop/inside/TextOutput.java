package dev.cleave.hadoop.inside;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Writes the lines that {@code TextOutputFormat} would. */
final class TextOutput implements Collector {
  private final OutputStream out;
  private final byte[] separator;

  TextOutput(Configuration configuration, OutputStream out) {
    this.out = out;
    separator =
        configuration.get("mapreduce.output.textoutputformat.separator", "\t").getBytes(UTF_8);
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    boolean keyed = print(key);
    if (keyed && value != null && !(value instanceof NullWritable)) {
      out.write(separator);
    }
    if (print(value) || keyed) {
      out.write('\n');
    }
  }

  private boolean print(@Nullable Object part) throws IOException {
    if (part == null || part instanceof NullWritable) {
      return false;
    } else if (part instanceof Text text) {
      out.write(text.getBytes(), 0, text.getLength());
    } else {
      out.write(part.toString().getBytes(UTF_8));
    }
    return true;
  }
}
