package dev.cleave.hadoop;

import dev.cleave.hadoop.host.EncryptedInputFormat;
import dev.cleave.hadoop.host.EncryptedOutputFormat;
import dev.cleave.hadoop.host.JobFile;
import dev.cleave.hadoop.host.ShieldMapper;
import dev.cleave.hadoop.host.ShieldPartitioner;
import dev.cleave.hadoop.host.ShieldReducer;
import dev.cleave.shield.internal.job.HeadStart;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The driver of any job that {@code cleave job} has described. It needs no key. */
public final class ShieldedJob extends Configured implements Tool {
  private static final int WRONG_USAGE = 2;

  /** {@code [Hadoop's options] JOB INPUT... OUTPUT}. */
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new ShieldedJob(), args));
  }

  /**
   * For a driver of your own. It leaves the paths and the number of reducers to the caller, and
   * that number must be 0 if the job has no reducer.
   */
  public static Job of(Configuration configuration, Path jobFile) throws IOException {
    if (configuration.get("mapreduce.framework.name", "local").equals("local")) {
      HeadStart.with(HadoopShield::start);
    }
    Job job = Job.getInstance(configuration, jobFile.getName());
    JobFile.put(job.getConfiguration(), JobFile.read(jobFile, configuration));
    // That jar holds the image, and reaches each task through the distributed cache.
    job.setJarByClass(HadoopShield.class);
    job.setInputFormatClass(EncryptedInputFormat.class);
    job.setMapperClass(ShieldMapper.class);
    job.setPartitionerClass(ShieldPartitioner.class);
    job.setReducerClass(ShieldReducer.class);
    job.setOutputFormatClass(EncryptedOutputFormat.class);
    job.setOutputKeyClass(BytesWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    return job;
  }

  @Override
  public int run(String[] args) throws InterruptedException, ClassNotFoundException {
    if (args.length < 3) {
      System.err.println("usage: hadoop jar host.jar [-D NAME=VALUE]... JOB INPUT... OUTPUT");
      return WRONG_USAGE;
    }
    try {
      Job job = of(getConf(), new Path(args[0]));
      for (int i = 1; i < args.length - 1; i++) {
        FileInputFormat.addInputPath(job, new Path(args[i]));
      }
      FileOutputFormat.setOutputPath(job, new Path(args[args.length - 1]));
      if (job.waitForCompletion(true)) {
        return 0;
      }
      System.err.println("error: The job has failed. The log of its tasks says why.");
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
    }
    return 1;
  }
}
