package app;

import dev.cleave.Neutral;
import dev.cleave.Untrusted;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Steps that hand their input to the host if the job sets {@code sample}. No build can know that. */
@Untrusted
public final class Sampling {
  private Sampling() {}

  public static void note(String sample) {
    System.out.println(sample);
  }

  @Neutral
  public static final class Lines extends RegexMapper<Object> {
    private boolean sampling;

    @Override
    public void setup(Context context) {
      super.setup(context);
      sampling = context.getConfiguration().getBoolean("sample", false);
    }

    @Override
    public void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (sampling) {
        note(line.toString());
      }
      super.map(offset, line, context);
    }
  }

  @Neutral
  public static final class Keys extends LongSumReducer<Text> {
    private boolean sampling;

    @Override
    public void setup(Context context) {
      sampling = context.getConfiguration().getBoolean("sample", false);
    }

    @Override
    public void reduce(Text key, Iterable<LongWritable> counts, Context context)
        throws IOException, InterruptedException {
      if (sampling) {
        note(key.toString());
      }
      super.reduce(key, counts, context);
    }
  }
}
