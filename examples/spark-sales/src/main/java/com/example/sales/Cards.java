package com.example.sales;

/** The function behind a UDF. */
public final class Cards {
  private static final int SHOWN = 4;

  private Cards() {}

  public static String mask(String number) {
    int hidden = Math.max(0, number.length() - SHOWN);
    return "*".repeat(hidden) + number.substring(hidden);
  }
}
