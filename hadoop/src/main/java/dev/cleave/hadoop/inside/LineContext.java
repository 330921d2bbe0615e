package dev.cleave.hadoop.inside;

import dev.cleave.shield.internal.job.Lines;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MapContext;

/** Gives a mapper offsets and lines, as {@code TextInputFormat} would. */
final class LineContext extends Context implements MapContext<Object, Object, Object, Object> {
  private final Lines lines;
  private final LongWritable offset = new LongWritable();
  private final Text line = new Text();

  LineContext(Configuration configuration, Lines lines, Collector output) {
    super(configuration, output);
    this.lines = lines;
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (!lines.next()) {
      return false;
    }
    offset.set(lines.offset());
    line.set(lines.buffer(), lines.start(), lines.length());
    return true;
  }

  @Override
  public Object getCurrentKey() {
    return offset;
  }

  @Override
  public Object getCurrentValue() {
    return line;
  }

  @Override
  public InputSplit getInputSplit() {
    throw absent("getInputSplit");
  }
}
