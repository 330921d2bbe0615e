package dev.cleave.spark;

import dev.cleave.hadoop.host.EncryptedInputFormat;
import dev.cleave.hadoop.host.EncryptedOutputFormat;
import dev.cleave.hadoop.host.JobFile;
import dev.cleave.shield.internal.job.HeadStart;
import dev.cleave.spark.host.Stages;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The driver of any job that {@code cleave job} has described. It needs no key. */
public final class ShieldedJob {
  private static final int WRONG_USAGE = 2;

  private ShieldedJob() {}

  /** {@code [--partitions N,...] JOB INPUT... OUTPUT}. */
  public static void main(String[] args) throws IOException {
    boolean counted = args.length > 1 && args[0].equals("--partitions");
    List<String> paths = List.of(args).subList(counted ? 2 : 0, args.length);
    if (paths.size() < 3
        || paths.get(0).startsWith("-")
        || (counted && !args[1].matches("0|[1-9][0-9]{0,5}(,[1-9][0-9]{0,5})*"))) {
      System.err.println(
          "usage: spark-submit host.jar [--partitions N,...] JOB INPUT... OUTPUT\n"
              + "Give a number of partitions for each step that reduces, or 0 if none does.");
      System.exit(WRONG_USAGE);
    }
    SparkConf settings = new SparkConf().setIfMissing("spark.app.name", paths.get(0));
    if (settings.get("spark.master", "").matches("local(\\[.*)?")) {
      HeadStart.with(SparkShield::start);
    }
    try (JavaSparkContext spark = new JavaSparkContext(settings)) {
      run(
          spark,
          paths.get(0),
          paths.subList(1, paths.size() - 1),
          paths.get(paths.size() - 1),
          counted ? numbersOf(args[1]) : new int[] {spark.defaultParallelism()});
    }
  }

  private static int[] numbersOf(String list) {
    return Arrays.stream(list.split(",")).mapToInt(Integer::parseInt).filter(n -> n > 0).toArray();
  }

  /**
   * For a driver of your own. It returns once the encrypted result is in the folder {@code output}.
   *
   * @param partitions a number for each of the job's steps that reduces
   */
  public static void run(
      JavaSparkContext spark, String jobFile, List<String> inputs, String output, int... partitions)
      throws IOException {
    if (Arrays.stream(partitions).anyMatch(count -> count < 1)) {
      throw new IllegalArgumentException("Each shuffle needs at least one partition.");
    }
    byte[] job = JobFile.read(new Path(jobFile), spark.hadoopConfiguration());
    Job reading = Job.getInstance(spark.hadoopConfiguration());
    for (String input : inputs) {
      FileInputFormat.addInputPath(reading, new Path(input));
    }
    JavaRDD<byte[]> splits =
        spark
            .newAPIHadoopRDD(
                reading.getConfiguration(),
                EncryptedInputFormat.class,
                NullWritable.class,
                byte[].class)
            .values();
    Stages.of(job, splits, partitions)
        .mapToPair(block -> new Tuple2<>(new BytesWritable(), new BytesWritable(block)))
        .saveAsNewAPIHadoopFile(
            output, BytesWritable.class, BytesWritable.class, EncryptedOutputFormat.class);
  }
}
