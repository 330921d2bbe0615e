package app;

import dev.cleave.hadoop.host.ShieldMapper;
import dev.cleave.hadoop.host.ShieldReducer;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/** The first attempt at the first task of each kind does all its work, and then fails. */
public class Flaky {
  static void failOnce(TaskAttemptID attempt) throws IOException {
    if (attempt.getId() == 0 && attempt.getTaskID().getId() == 0) {
      throw new IOException("the disk broke");
    }
  }

  public static class Map extends Mapper<NullWritable, byte[], BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException {
      new ShieldMapper().run(context);
      failOnce(context.getTaskAttemptID());
    }
  }

  public static class Reduce extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException {
      new ShieldReducer().run(context);
      failOnce(context.getTaskAttemptID());
    }
  }
}
