package com.example.sales;

import org.apache.spark.api.java.function.Function2;

/** For reduceByKey. */
public final class Sum implements Function2<Long, Long, Long> {
  private static final long serialVersionUID = 1L;

  @Override
  public Long call(Long first, Long second) {
    return first + second;
  }
}
