package app;

import dev.cleave.spark.TakesSettings;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** A second aggregation, by a tuple and of a list. */
public class Steps {
  public static class Above implements FilterFunction<Tuple2<String, Long>>, TakesSettings {
    long least;

    public void configure(Map<String, String> settings) {
      least = Long.parseLong(settings.get("least"));
    }

    public boolean call(Tuple2<String, Long> sum) {
      return sum._2() >= least;
    }
  }

  public static class ByDigits implements PairFunction<Tuple2<String, Long>, Tuple2<Integer, String>, List<BigDecimal>> {
    public Tuple2<Tuple2<Integer, String>, List<BigDecimal>> call(Tuple2<String, Long> sum) {
      return new Tuple2<>(new Tuple2<>(sum._2().toString().length(), "digits"), List.of(BigDecimal.ONE));
    }
  }

  public static class Merge implements Function2<List<BigDecimal>, List<BigDecimal>, List<BigDecimal>> {
    public List<BigDecimal> call(List<BigDecimal> first, List<BigDecimal> second) {
      return List.of(first.get(0).add(second.get(0)));
    }
  }

  public static class Words implements FlatMapFunction<String, String> {
    public Iterator<String> call(String line) {
      return List.of(line.split(" (?=\\d)")).iterator();
    }
  }

  public static class Describe implements FlatMapFunction<Iterator<Tuple2<Tuple2<Integer, String>, List<BigDecimal>>>, String> {
    public Iterator<String> call(Iterator<Tuple2<Tuple2<Integer, String>, List<BigDecimal>>> counts) {
      List<String> lines = new java.util.ArrayList<>();
      counts.forEachRemaining(count -> lines.add(count._2().get(0) + " have " + count._1()._1() + " " + count._1()._2()));
      return lines.iterator();
    }
  }
}
