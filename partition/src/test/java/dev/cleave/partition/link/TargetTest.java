package dev.cleave.partition.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TargetTest {
  @Test
  void theCoreRefersToNoBackEnd() throws IOException {
    assertThat(Target.all().stream().map(Target::name))
        .containsExactly("process", "inline", "vm", "sgx");
    String names = Target.all().stream().map(Target::name).collect(Collectors.joining("|"));
    Pattern reference =
        Pattern.compile(
            "dev\\.cleave\\.(partition\\.backend|(host|boundary)\\.("
                + names
                + "))\\b|\"("
                + names
                + ")\"");
    for (String module : List.of("boundary", "host", "partition", "cli")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (!file.toString().matches(".*/(" + names + ")/.*")) {
            assertThat(reference.matcher(Files.readString(file)).find()).as("%s", file).isFalse();
          }
        }
      }
    }
  }
}
