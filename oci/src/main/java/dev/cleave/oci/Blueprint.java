package dev.cleave.oci;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/** What to put on top of a base. */
public record Blueprint(
    List<Layer> layers,
    List<String> entryPoint,
    String user,
    SortedMap<String, String> environment,
    SortedMap<String, String> labels) {
  /** Files of this machine, by their absolute paths in the container. */
  public record Layer(String name, SortedMap<String, Path> files) {}
}
