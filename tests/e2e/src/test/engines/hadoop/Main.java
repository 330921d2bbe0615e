package app;

import dev.cleave.hadoop.ShieldedJob;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/** Drivers: an honest one, one whose tasks fail once, and one that tampers. */
public class Main {
  public static void main(String[] args) throws Exception {
    String[] rest = Arrays.copyOfRange(args, 1, args.length);
    if (args[0].equals("job")) {
      ShieldedJob.main(rest);
    }
    GenericOptionsParser options = new GenericOptionsParser(rest);
    Configuration settings = options.getConfiguration();
    String[] paths = options.getRemainingArgs();
    switch (args[0]) {
      case "tuples" -> Tuples.run();
      case "once" -> System.out.println(Host.run(job(settings, paths, paths[2]), Host.Plan.HONEST));
      case "tamper" -> {
        for (Host.Plan plan : Host.Plan.values()) {
          System.out.println(plan + ": " + Host.run(job(settings, paths, paths[2] + "/" + plan), plan));
        }
      }
      default -> retry(job(settings, paths, paths[2]));
    }
    System.exit(0);
  }

  static Job job(Configuration settings, String[] paths, String output) throws Exception {
    Job job = ShieldedJob.of(settings, new Path(paths[0]));
    FileInputFormat.addInputPath(job, new Path(paths[1]));
    FileOutputFormat.setOutputPath(job, new Path(output));
    return job;
  }

  static void retry(Job job) throws Exception {
    job.setMapperClass(Flaky.Map.class);
    job.setReducerClass(Flaky.Reduce.class);
    job.submit();
    // There is no history server, so ask before the job's master has gone.
    while (!job.isComplete()) {
      Thread.sleep(100);
    }
    if (!job.isSuccessful()) {
      throw new IllegalStateException(job.getStatus().getFailureInfo());
    }
    System.out.println(
        "on YARN, "
            + job.getCounters().findCounter(JobCounter.NUM_FAILED_MAPS).getValue()
            + " map and "
            + job.getCounters().findCounter(JobCounter.NUM_FAILED_REDUCES).getValue()
            + " reduce were tried again");
  }
}
