package com.example.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Random;

/** {@code MEGABYTES}: prints a made-up access log, the same each time. */
public final class Log {
  private static final String[] PAGES = {"login", "cart", "search", "account", "help"};
  private static final int[] STATUSES = {200, 200, 200, 200, 200, 302, 404, 500};

  private Log() {}

  public static void main(String[] args) throws IOException {
    Random random = new Random(1);
    Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8), 1 << 16);
    long size = Long.parseLong(args[0]) * 1_000_000;
    for (long written = 0, second = 0; written < size; second++) {
      String line =
          (1_790_000_000 + second)
              + " 10."
              + random.nextInt(256)
              + ".0."
              + random.nextInt(256)
              + " user="
              + random.nextInt(10_000)
              + " \"GET /"
              + PAGES[random.nextInt(PAGES.length)]
              + "?session="
              + Long.toHexString(random.nextLong())
              + " HTTP/1.1\" "
              + STATUSES[random.nextInt(STATUSES.length)]
              + " "
              + random.nextInt(50_000)
              + "\n";
      out.write(line);
      written += line.length();
    }
    out.flush();
  }
}
