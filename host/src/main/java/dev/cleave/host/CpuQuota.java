package dev.cleave.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Whether a control group limits this process's time, so that spinning could get it throttled. */
public final class CpuQuota {
  private CpuQuota() {}

  public static boolean applies() {
    return appliesBelow(new File("/"));
  }

  /** A limit may be on any group from the process's own upward, in either version of cgroups. */
  static boolean appliesBelow(File root) {
    for (String line : read(new File(root, "proc/self/cgroup")).split("\n", -1)) {
      String[] parts = line.split(":", 3);
      boolean unified = parts.length == 3 && parts[1].isEmpty();
      if (unified || (parts.length == 3 && List.of(parts[1].split(",", -1)).contains("cpu"))) {
        File mount = new File(root, unified ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
        for (File group = new File(parts[2]); group != null; group = group.getParentFile()) {
          File folder = new File(mount, group.getPath());
          String quota = read(new File(folder, unified ? "cpu.max" : "cpu.cfs_quota_us"));
          // No limit is "max" or -1.
          if (!quota.isEmpty() && Character.isDigit(quota.charAt(0))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static String read(File file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }
}
