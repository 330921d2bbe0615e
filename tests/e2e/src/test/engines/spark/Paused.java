package app;

import dev.cleave.spark.ShieldedJob;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** A job whose second stage has so many tasks that it is still running when the test strikes. */
class Paused extends SparkListener {
  private final Set<String> worked = ConcurrentHashMap.newKeySet();
  private boolean told;

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.taskInfo().successful()) {
      worked.add(task.taskInfo().executorId());
    }
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted stage) {
    if (!told) {
      told = true;
      System.out.println("the first stage is done");
    }
  }

  static void run(String job, List<String> inputs, String out) throws IOException, InterruptedException {
    JavaSparkContext spark =
        new JavaSparkContext(
            new SparkConf()
                .setAppName("paused")
                .set("spark.cores.max", "2")
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
                .set("spark.shuffle.io.maxRetries", "0"));
    Paused listener = new Paused();
    spark.sc().addSparkListener(listener);
    ShieldedJob.run(spark, job, inputs, out, 40);
    // The job may have ended before the worker's new executor was ready.
    for (int again = 0; listener.worked.size() < 3 && again < 20; again++) {
      ShieldedJob.run(spark, job, inputs, out + again, 4);
    }
    System.out.println(listener.worked.size() == 3 ? "a new executor has run the job" : listener.worked);
    spark.stop();
  }
}
