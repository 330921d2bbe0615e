package dev.cleave.partition.config;

import java.util.List;
import java.util.Optional;

/** What a front end's options add to the file. */
public record Options(
    List<Setting> trusted, Optional<Setting> main, List<Setting> insecureWithout) {
  public static final Options NONE = new Options(List.of(), Optional.empty(), List.of());
}
