package com.example.sales;

import org.apache.spark.api.java.JavaSparkContext;

/** {@code INPUT OUTPUT}: the same sums on plaintext, with nothing of Cleave, to compare with. */
public final class Plain {
  private Plain() {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext()) {
      spark
          .textFile(args[0])
          .mapPartitionsToPair(new ParseSales())
          .reduceByKey(new Sum(), spark.defaultParallelism())
          .saveAsTextFile(args[1]);
    }
  }
}
