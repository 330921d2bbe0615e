package app;

import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.slf4j.LoggerFactory;

public class Steps {
  /** It logs and prints a line, and then throws an exception that quotes it. */
  public static class Parse extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      LoggerFactory.getLogger(Parse.class).error(line.toString());
      if (context.getConfiguration().getBoolean("print", true)) {
        System.err.println(line);
      }
      Long.parseLong(line.toString());
    }
  }
}
