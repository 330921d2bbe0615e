package com.example.sales;

import java.util.Iterator;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import scala.Tuple2;

/** For mapPartitionsToPair: turns lines of id, customer, card and cents into pairs. */
public final class ParseSales implements PairFlatMapFunction<Iterator<String>, String, Long> {
  private static final long serialVersionUID = 1L;

  @Override
  public Iterator<Tuple2<String, Long>> call(Iterator<String> lines) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return lines.hasNext();
      }

      @Override
      public Tuple2<String, Long> next() {
        String[] fields = lines.next().split("\t", -1);
        return new Tuple2<>(fields[1], Long.parseLong(fields[3]));
      }
    };
  }
}
