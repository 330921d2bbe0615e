package dev.cleave.maven;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Sums up the last split, or shows what changed since another. */
@Mojo(name = "report", threadSafe = true)
public class ReportMojo extends CleaveMojo {
  /** An earlier output folder to compare with. */
  @Parameter(property = "cleave.since")
  private @Nullable File since;

  @Override
  void run() {
    if (!isAlone() && !out.exists()) {
      getLog().info("Skipped, as this module was not split");
      return;
    }
    cleave(
        Stream.of(
            List.of("report"),
            since == null ? List.of() : List.of("--diff", since.toString()),
            List.of(out.toString())));
  }
}
