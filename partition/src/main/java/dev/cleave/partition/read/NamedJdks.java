package dev.cleave.partition.read;

import dev.cleave.host.child.Executable;
import dev.cleave.partition.config.TargetJdk;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Checks and opens the JDK that the user named for a target. It runs nothing of it. */
public final class NamedJdks {
  /** Links of these names are refused only once an image needs them. */
  private static final Set<String> RARELY_NEEDED = Set.of("cacerts", "src.zip");

  private NamedJdks() {}

  /** Quick, so that a build for several targets can check them all first. */
  public static Release check(TargetJdk target) {
    Path home = target.home();
    if (!Files.isRegularFile(home.resolve(Release.FILE))) {
      throw refusal(
          target,
          Files.isDirectory(home)
              ? "this folder is no JDK, as it has no " + Release.FILE + " file"
              : "there is no such folder");
    }
    try {
      Release release = Release.read(home);
      if (!release.number().matches("25(\\..*)?")) {
        throw refusal(target, "this is JDK " + release.version() + ", and an enclave runs on 25");
      }
      Executable java = Executable.read(home.resolve("bin/java"));
      if (!java.platform().equals(target.platform().toString()) || !java.libc().equals("glibc")) {
        throw refusal(target, "this JDK is for " + java.platform() + " with " + java.libc());
      }
      requireSelfContained(home.toRealPath());
      return release;
    } catch (IOException e) {
      throw refusal(target, "this JDK cannot be used (" + BuildFailure.describe(e) + ")");
    }
  }

  static Jdk open(TargetJdk target) {
    Release release = check(target);
    try {
      Path home = target.home().toRealPath();
      return new Jdk(
          home, release, target.platform(), ModuleImage.open(home.resolve("lib/modules")));
    } catch (IOException e) {
      throw refusal(target, "its lib/modules cannot be read (" + BuildFailure.describe(e) + ")");
    }
  }

  /** A distribution's package links into /etc, which would put the builder's files in the image. */
  private static void requireSelfContained(Path home) throws IOException {
    for (String part : List.of("bin/java", "conf", "legal", "lib")) {
      Path top = home.resolve(part);
      for (Path file :
          Files.exists(top, LinkOption.NOFOLLOW_LINKS) ? Folders.walk(top) : List.<Path>of()) {
        if (!RARELY_NEEDED.contains(String.valueOf(file.getFileName()))) {
          requireOwn(home, file);
        }
      }
    }
  }

  /** Refuses a file that only a link puts into a JDK, whose real path is {@code home}. */
  public static void requireOwn(Path home, Path file) throws IOException {
    if (Files.isSymbolicLink(file) && !(Files.exists(file) && file.toRealPath().startsWith(home))) {
      throw new BuildFailure(
          file.toString(),
          "this links out of the JDK, to "
              + Files.readSymbolicLink(file)
              + ", so the image would depend on the machine that builds it",
          "Name a JDK from an archive, or a copy made with cp -RL where this one is installed.");
    }
  }

  private static BuildFailure refusal(TargetJdk target, String cause) {
    return new BuildFailure(
        target.home().toString(),
        cause,
        "Name the unpacked folder of a whole JDK 25 for "
            + target.platform()
            + " with glibc, such as Eclipse Temurin's.");
  }
}
