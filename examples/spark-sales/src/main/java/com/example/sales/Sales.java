package com.example.sales;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Random;

/** {@code ROWS}: prints made-up sales to 10,000 customers, the same each time. */
public final class Sales {
  private Sales() {}

  public static void main(String[] args) throws IOException {
    Random random = new Random(1);
    Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8), 1 << 16);
    for (long id = 0, rows = Long.parseLong(args[0]); id < rows; id++) {
      long card = 4_000_000_000_000_000L + random.nextLong(1_000_000_000_000_000L);
      int customer = random.nextInt(10_000);
      out.write(id + "\tcustomer-" + customer + "\t" + card + "\t" + random.nextInt(50_000) + "\n");
    }
    out.flush();
  }
}
