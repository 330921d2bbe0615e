package dev.cleave.partition.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a front end's options add to the file.
 *
 * @param recordIn for {@code cleave trace}: the folder into which the image records what it reaches
 * @param platform what to build for, if not for this machine with the JDK that runs the build
 */
public record Options(
    List<Setting> trusted,
    Optional<Setting> main,
    List<Setting> insecureWithout,
    boolean whole,
    boolean library,
    Optional<Boolean> pack,
    Optional<Integer> debugPort,
    Optional<Shredding> shredding,
    List<Path> traces,
    Optional<Path> lock,
    Optional<Path> recordIn,
    Optional<Platform> platform,
    Map<Platform, Path> jdks) {
  public static final Options NONE =
      new Options(
          List.of(),
          Optional.empty(),
          List.of(),
          false,
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Map.of());

  public Options recordingIn(Path folder) {
    return new Options(
        trusted,
        main,
        insecureWithout,
        whole,
        library,
        Optional.of(false),
        Optional.empty(),
        Optional.of(Shredding.NONE),
        List.of(),
        Optional.empty(),
        Optional.of(folder),
        platform,
        jdks);
  }

  public Options on(Platform target) {
    return new Options(
        trusted,
        main,
        insecureWithout,
        whole,
        library,
        pack,
        debugPort,
        shredding,
        traces,
        lock,
        recordIn,
        Optional.of(target),
        jdks);
  }
}
