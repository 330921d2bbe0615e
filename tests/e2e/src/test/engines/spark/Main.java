package app;

import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.unbase64;

import dev.cleave.Enclave;
import dev.cleave.Trusted;
import dev.cleave.spark.ShieldedJob;
import dev.cleave.spark.ShieldedUdf;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

public class Main {
  /** A plain trusted class, with no shield. */
  @Trusted
  static class Squares {
    static long[] of(long[] numbers) {
      long[] squares = new long[numbers.length];
      for (int i = 0; i < numbers.length; i++) {
        squares[i] = Enclave.isInside() ? numbers[i] * numbers[i] : 0;
      }
      return squares;
    }
  }

  public static void main(String[] args) throws Exception {
    if (args[0].equals("local")) {
      local(args[1], args[2], List.of(args[3]), args[4], args[5]);
    } else {
      Paused.run(args[1], List.of(args[2]), args[3]);
    }
    System.exit(0);
  }

  static void local(String job, String stages, List<String> inputs, String cards, String out) throws IOException {
    SparkSession session = SparkSession.builder().config("spark.sql.chunkBase64String.enabled", false).getOrCreate();
    JavaSparkContext spark = new JavaSparkContext(session.sparkContext());
    ShieldedJob.run(spark, job, inputs, out + "/sums", 3);
    ShieldedJob.run(spark, stages, inputs, out + "/stages", 3, 2);
    System.out.println(failureOf(spark, stages, inputs, out + "/short"));
    List<String> twice = List.of(inputs.get(0), inputs.get(0));
    System.out.println(failureOf(spark, job, twice, out + "/twice").replaceFirst(" \\d.*", ""));

    List<Long> squares = spark.parallelize(LongStream.range(0, 1000).boxed().toList(), 4).mapPartitions(Main::square).collect();
    System.out.println(squares.size() + " numbers were squared inside, to " + squares.stream().mapToLong(n -> n).sum());

    Dataset<Row> sales = session.read().option("sep", "\t").schema("id long, customer string, card string, cents long").csv(cards);
    ShieldedUdf mask = new ShieldedUdf("com.example.sales.Cards#mask");
    mask.register(session, "mask_card");
    sales.createOrReplaceTempView("sales");
    session.sql("SELECT id, base64(mask_card(unbase64(card))) FROM sales").write().option("sep", "\t").csv(out + "/sql");
    mask.addColumn(sales, "masked", unbase64(col("card"))).select(col("id"), base64(col("masked")))
        .write().option("sep", "\t").csv(out + "/batched");
    System.out.println(
        ProcessHandle.current().children().filter(child -> child.info().commandLine().orElse("").contains("enclave.options")).count()
            + " enclave");
  }

  static String failureOf(JavaSparkContext spark, String job, List<String> inputs, String out) {
    try {
      ShieldedJob.run(spark, job, inputs, out, 3);
      return "done";
    } catch (Exception e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      return cause.getMessage();
    }
  }

  static Iterator<Long> square(Iterator<Long> partition) {
    LongStream.Builder numbers = LongStream.builder();
    partition.forEachRemaining(numbers::add);
    return LongStream.of(Squares.of(numbers.build().toArray())).boxed().iterator();
  }
}
