package dev.cleave.partition.hint;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Warns of traces that were recorded on another JDK than the image's. */
public final class TraceAges {
  private TraceAges() {}

  public static void check(Jdk jdk, Config config, Diagnostics diagnostics) {
    if (config.shredding() == Shredding.NONE) {
      return;
    }
    boolean traced = config.shredding() == Shredding.TRACED;
    String fix =
        "Delete it and record it again with cleave trace"
            + (jdk.isNamed() ? " --target " + jdk.platform() : "")
            + ".";
    List<String> all = new ArrayList<>();
    boolean stale = false;
    for (Path file : config.traces()) {
      List<String> recorded = Trace.readAll(List.of(file)).all(Trace.JDK);
      all.addAll(recorded);
      if (!recorded.isEmpty() && recorded.stream().noneMatch(line -> isSameBuild(line, jdk))) {
        stale = true;
        diagnostics.warn(
            file.toString(),
            "this trace is stale: it was recorded on JDK "
                + String.join(" and ", recorded)
                + ", and the image has "
                + jdk.release()
                + (traced
                    ? ", which may run methods that are now left out"
                    : ", which may reach other classes by reflection"),
            fix);
      }
    }
    if (traced
        && !stale
        && all.stream()
            .noneMatch(line -> isVersionAlone(line, jdk) || line.equals(Trace.nameOf(jdk)))) {
      diagnostics.warn(
          "--shred traced",
          "no trace was recorded on this JDK, "
              + Trace.nameOf(jdk)
              + ", which may run other methods",
          "Record one on such a machine with cleave trace.");
    }
  }

  private static boolean isSameBuild(String line, Jdk jdk) {
    return isVersionAlone(line, jdk) || line.startsWith(jdk.release() + Trace.ON);
  }

  /** Some traces name no vendor and no platform. */
  private static boolean isVersionAlone(String line, Jdk jdk) {
    return line.equals(jdk.release().version());
  }
}
