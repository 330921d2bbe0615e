package dev.cleave.host;

import org.junit.jupiter.params.provider.CsvSource;
import java.nio.file.Files;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import static org.assertj.core.api.Assertions.assertThat;

class CpuQuotaTest {
  @TempDir private Path root;

  private void write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0::/                | cpu.max                  | 50000 100000 | true",
        "0::/                | cpu.max                  | max 100000   | false",
        "0::/pods/a          | pods/cpu.max             | 50000 100000 | true",
        "0::/pods/a          | pods/b/cpu.max           | 50000 100000 | false",
        "3:cpu,cpuacct:/c/id | cpu/cpu.cfs_quota_us     | 50000        | true",
        "3:cpu:/a            | cpu/a/cpu.cfs_quota_us   | -1           | false",
        "3:cpuset:/a         | cpu/a/cpu.cfs_quota_us   | 50000        | false"
      })
  void aLimitOnAnyGroupAboveTheProcessCounts(String group, String file, String limit, boolean applies) throws IOException {
    write("proc/self/cgroup", "4:memory:/\n" + group + "\n");
    write("sys/fs/cgroup/" + file, limit + "\n");
    assertThat(CpuQuota.appliesBelow(root.toFile())).isEqualTo(applies);
  }
}
