package app;

import dev.cleave.hadoop.host.EncryptedInputFormat;
import dev.cleave.hadoop.host.ShieldMapper;
import dev.cleave.hadoop.host.ShieldReducer;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Hadoop in local mode, with parts of its own that misbehave. */
public class Host {
  enum Plan { HONEST, DROP_SPLIT, REPEAT_SPLIT, SWAP_SPLIT, DROP_RECORD, REPEAT_RECORD, SWAP_RECORDS }

  static volatile Plan plan;
  static volatile String outcome;

  /** Returns what the enclave said. */
  static String run(Job job, Plan next) throws Exception {
    plan = next;
    outcome = "done";
    if (plan == Plan.SWAP_SPLIT) {
      FileInputFormat.setInputPaths(job, swapped(FileInputFormat.getInputPaths(job)[0].toUri().getPath()));
    }
    job.setInputFormatClass(Splits.class);
    job.setMapperClass(Map.class);
    job.setCombinerClass(Records.class);
    job.setReducerClass(Reduce.class);
    return job.waitForCompletion(true) == outcome.equals("done") ? outcome : "failed, but not inside";
  }

  /** A copy in which two runs of whole chunks have changed places. */
  static String swapped(String file) throws IOException {
    byte[] original = Files.readAllBytes(Path.of(file));
    byte[] bytes = original.clone();
    int first = (int) Layout.offsetOf(0);
    int second = (int) Layout.offsetOf(171);
    System.arraycopy(original, first, bytes, second, 170 * Layout.SEALED);
    System.arraycopy(original, second, bytes, first, 170 * Layout.SEALED);
    return Files.write(Path.of("swapped.enc"), bytes).toAbsolutePath().toString();
  }

  public static class Splits extends FileInputFormat<NullWritable, byte[]> {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      List<InputSplit> splits = new ArrayList<>(new EncryptedInputFormat().getSplits(job));
      if (plan == Plan.DROP_SPLIT) {
        splits.remove(1);
      } else if (plan == Plan.REPEAT_SPLIT) {
        splits.add(splits.get(1));
      }
      return splits;
    }

    @Override
    public RecordReader<NullWritable, byte[]> createRecordReader(InputSplit split, TaskAttemptContext context) {
      return new EncryptedInputFormat().createRecordReader(split, context);
    }
  }

  /** As a combiner it sees each record that a mapper sends to each partition. */
  public static class Records extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    int seen;
    BytesWritable heldKey;
    BytesWritable heldValue;

    @Override
    protected void reduce(BytesWritable key, Iterable<BytesWritable> values, Context context)
        throws IOException, InterruptedException {
      for (BytesWritable value : values) {
        seen++;
        if (plan == Plan.SWAP_RECORDS && seen == 10) {
          heldKey = new BytesWritable(key.copyBytes());
          heldValue = new BytesWritable(value.copyBytes());
        } else if (plan == Plan.SWAP_RECORDS && seen == 11) {
          context.write(heldKey, value);
          context.write(key, heldValue);
        } else {
          int times = seen != 10 ? 1 : plan == Plan.DROP_RECORD ? 0 : plan == Plan.REPEAT_RECORD ? 2 : 1;
          for (int i = 0; i < times; i++) {
            context.write(key, value);
          }
        }
      }
    }
  }

  public static class Map extends Mapper<NullWritable, byte[], BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException {
      try {
        new ShieldMapper().run(context);
      } catch (ShieldException e) {
        outcome = e.getMessage();
        throw e;
      }
    }
  }

  public static class Reduce extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException {
      try {
        new ShieldReducer().run(context);
      } catch (ShieldException e) {
        outcome = e.getMessage();
        throw e;
      }
    }
  }
}
